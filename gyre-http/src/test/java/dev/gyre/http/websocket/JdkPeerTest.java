package dev.gyre.http.websocket;

import static dev.gyre.http.websocket.Wire.utf8;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.HttpServer;
import dev.gyre.http.tls.Certificates;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Our server against the JDK's client. */
class JdkPeerTest {
  private static final WebSocketOptions OPTIONS =
      WebSocketOptions.defaults().withProtocols("echo").withMaxMessageSize(1 << 20);

  private final BlockingQueue<Object> heard = new LinkedBlockingQueue<>();
  private final CompletableFuture<CloseStatus> closed = new CompletableFuture<>();

  private interface Script {
    void run(java.net.http.WebSocket peer) throws Exception;
  }

  @LoopTest(simulated = false)
  void converses(EventLoop loop) throws Exception {
    play(loop, "ws", this::conversation);
  }

  @LoopTest(simulated = false)
  void conversesOverTls(EventLoop loop) throws Exception {
    play(loop, "wss", this::conversation);
  }

  @LoopTest(simulated = false)
  void hearsWhyAMessageWasRefused(EventLoop loop) throws Exception {
    play(
        loop,
        "ws",
        peer -> {
          peer.sendBinary(ByteBuffer.allocate(1 << 20), false).get();
          peer.sendBinary(ByteBuffer.allocate(1), true).get();
          assertThat(next()).isEqualTo("1009 A message is longer than 1048576 bytes");
          assertThat(closed.get().code()).isEqualTo(1009);
        });
  }

  @LoopTest(simulated = false)
  void anAbortIsAbnormal(EventLoop loop) throws Exception {
    play(
        loop,
        "wss",
        peer -> {
          peer.abort();
          assertThat(closed.get().code()).isEqualTo(1006);
        });
  }

  private void conversation(java.net.http.WebSocket peer) throws Exception {
    assertThat(peer.getSubprotocol()).isEqualTo("echo");
    peer.sendText("grüß ", false).get();
    peer.sendPing(utf8("between")).get();
    peer.sendText("😀", true).get();
    assertThat(next()).isEqualTo("pong between");
    assertThat(next()).isEqualTo("grüß 😀");
    for (int size : new int[] {0, 125, 126, 65_535, 65_536, 1 << 20}) {
      byte[] data = new byte[size];
      new Random(size).nextBytes(data);
      peer.sendBinary(ByteBuffer.wrap(data), true).get();
      assertThat(next()).isEqualTo(data);
    }
    peer.sendClose(4001, "tschüß").get();
    assertThat(next()).isEqualTo("4001 tschüß");
    assertThat(closed.get()).isEqualTo(new CloseStatus(4001, "tschüß", true));
  }

  private Object next() throws InterruptedException {
    return heard.poll(60, TimeUnit.SECONDS);
  }

  private void play(EventLoop loop, String scheme, Script script) throws Exception {
    HttpServer server =
        HttpServer.create(loop, request -> WebSocket.accept(request, OPTIONS, this::echo));
    if (scheme.equals("wss")) {
      server.setTls(Certificates.server());
    }
    server.listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
    URI uri = URI.create(scheme + "://127.0.0.1:" + server.address().getPort());
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      var outcome =
          threads.submit(
              () -> {
                var builder = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY);
                HttpClient client =
                    builder.executor(threads).sslContext(Certificates.jdkClient()).build();
                try {
                  var opening = client.newWebSocketBuilder().subprotocols("other", "echo");
                  script.run(opening.buildAsync(uri, new Recorder()).get());
                  return null;
                } finally {
                  client.shutdownNow();
                  client.close();
                  loop.execute(server::close);
                }
              });
      loop.run();
      outcome.get();
    }
  }

  private void echo(WebSocket socket) {
    socket.onMessage(socket::write).onClose(closed::complete);
  }

  private final class Recorder implements java.net.http.WebSocket.Listener {
    private final StringBuilder text = new StringBuilder();
    private final ByteArrayOutputStream binary = new ByteArrayOutputStream();

    @Override
    public void onOpen(java.net.http.WebSocket peer) {
      peer.request(Long.MAX_VALUE);
    }

    @Override
    public CompletionStage<?> onText(
        java.net.http.WebSocket peer, CharSequence part, boolean last) {
      text.append(part);
      if (last) {
        heard.add(text.toString());
        text.setLength(0);
      }
      return null;
    }

    @Override
    public CompletionStage<?> onBinary(
        java.net.http.WebSocket peer, ByteBuffer part, boolean last) {
      binary.writeBytes(Wire.bytes(part));
      if (last) {
        heard.add(binary.toByteArray());
        binary.reset();
      }
      return null;
    }

    @Override
    public CompletionStage<?> onPong(java.net.http.WebSocket peer, ByteBuffer payload) {
      heard.add("pong " + UTF_8.decode(payload));
      return null;
    }

    @Override
    public CompletionStage<?> onClose(java.net.http.WebSocket peer, int code, String reason) {
      heard.add(code + " " + reason);
      return null;
    }

    @Override
    public void onError(java.net.http.WebSocket peer, Throwable error) {
      heard.add(error);
    }
  }
}
