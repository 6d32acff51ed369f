package dev.gyre.http.websocket;

import static dev.gyre.http.websocket.Wire.hex;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.http.HttpClient;
import dev.gyre.http.HttpServer;
import dev.gyre.http.websocket.wire.Handshake;
import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.http.websocket.wire.Role;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.net.Connections;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The opening handshake: our two ends together, and each against a script. */
class HandshakeTest {
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
  private static final WebSocketOptions CHAT = WebSocketOptions.defaults().withProtocols("chat");

  /** The example of RFC 6455, section 1.3, with an offer of compression. */
  private static final String REQUEST =
      """
      GET /chat HTTP/1.1\r
      Host: server.example.com\r
      Upgrade: WebSocket\r
      Connection: keep-alive, Upgrade\r
      Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r
      Sec-WebSocket-Protocol: superchat, chat\r
      Sec-WebSocket-Extensions: permessage-deflate\r
      Sec-WebSocket-Version: 13\r
      \r
      """;

  private static final String ANSWER =
      """
      HTTP/1.1 101 Switching Protocols\r
      Upgrade: websocket\r
      Connection: Upgrade\r
      Sec-WebSocket-Accept: PROOF\r
      Sec-WebSocket-Protocol: chat\r
      \r
      """;

  @LoopTest
  void ourEndsAgreeOnTheServersBestSubprotocol(EventLoop loop) {
    List<String> seen = new ArrayList<>();
    HttpServer server =
        HttpServer.create(
                loop,
                request -> {
                  seen.add(request.target() + " " + request.headers().all("Authorization"));
                  return WebSocket.accept(
                      request,
                      CHAT.withProtocols("v3", "V2", "v1"),
                      socket -> socket.write(socket.protocol().orElse("none")));
                })
            .listen(LOOPBACK);
    run(
        loop,
        () -> {
          HttpClient client = HttpClient.create(loop);
          URI uri = uri(server.address());
          var options = CHAT.withProtocols("v1", "V2").withHeader("Authorization", "Bearer t");
          try (var socket = WebSocket.connect(client, uri, options).await()) {
            assertThat(socket.protocol()).contains("V2");
            assertThat(socket.receive().await()).isEqualTo(new Message.Text("V2"));
          }
          try (var socket = WebSocket.connect(client, uri, CHAT.withProtocols("v2")).await()) {
            assertThat(socket.protocol()).isEmpty();
            assertThat(socket.receive().await()).isEqualTo(new Message.Text("none"));
          }
          server.close();
        });
    assertThat(seen).containsExactly("/a%20b?c=d [Bearer t]", "/a%20b?c=d []");
  }

  @LoopTest
  void theServerAnswersTheRfcsExampleAndKeepsEarlyFrames(EventLoop loop) {
    String frames = ISO_8859_1.decode(hex("8185 37fa213d 7f9f4d5158 8880 00000000")).toString();
    run(
        loop,
        () ->
            assertThat(answerTo(loop, REQUEST + frames))
                .startsWith("HTTP/1.1 101 ")
                .contains("Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n")
                .contains("Sec-WebSocket-Protocol: chat\r\n", "Set-Cookie: a=b\r\n")
                .doesNotContain("Extensions")
                .endsWith("\r\n\r\n\201\005Hello\210\000"));
  }

  @LoopTest
  void theServerRefusesBadHandshakes(EventLoop loop) {
    run(
        loop,
        () -> {
          for (String request :
              List.of(
                  REQUEST.replace("GET", "POST"),
                  REQUEST.replace("Sec-WebSocket-Key", "Other"),
                  REQUEST.replace("ZQ==", ""),
                  REQUEST.replace("dGhl", "dG*l"),
                  REQUEST.replace("Sec-WebSocket-Extensions", "Sec-WebSocket-Key"))) {
            assertThat(answerTo(loop, request)).as(request).startsWith("HTTP/1.1 400 ");
          }
          for (String request :
              List.of(
                  REQUEST.replace(": 13", ": 8"),
                  REQUEST.replace(", Upgrade", ""),
                  REQUEST.replace(": WebSocket", ": h2c"))) {
            assertThat(answerTo(loop, request))
                .as(request)
                .startsWith("HTTP/1.1 426 ")
                .contains("Sec-WebSocket-Version: 13\r\n", "Upgrade: websocket\r\n");
          }
          assertThat(answerTo(loop, REQUEST.replace("1.1", "1.0"))).matches("(?s)HTTP/1.. 4.*");
        });
  }

  @LoopTest
  void theClientKeepsFramesThatCameWithTheAnswer(EventLoop loop) {
    scripted(
        loop,
        (connecting, raw) -> {
          answer(raw, ANSWER + "\201\002hi\201\200");
          WebSocket socket = connecting.await();
          assertThat(socket.receive().await()).isEqualTo(new Message.Text("hi"));
          assertThat(Wire.framesToEnd(raw, Role.SERVER))
              .containsExactly(new Incoming.Close(1002, "A server's frame is masked"));
          assertThat(socket.closed().await().code()).isEqualTo(1002);
        });
  }

  @LoopTest
  void theClientRefusesBadAnswersAndHangsUp(EventLoop loop) {
    Map.of(
            "status 403", "HTTP/1.1 403 Forbidden\r\nContent-Length: 99\r\n\r\n",
            "did not upgrade", ANSWER.replace("websocket", "h2c"),
            "does not match", ANSWER.replace("PROOF", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="),
            "subprotocol", ANSWER.replace("chat", "Chat"),
            "extension", ANSWER.replace("Protocol: chat", "Extensions: permessage-deflate"))
        .forEach(
            (problem, text) ->
                scripted(
                    loop,
                    (connecting, raw) -> {
                      answer(raw, text);
                      assertThatThrownBy(connecting::await)
                          .hasMessageContaining(problem)
                          .isInstanceOfSatisfying(
                              HandshakeException.class,
                              error -> assertThat(text).startsWith("HTTP/1.1 " + error.status()));
                      assertThat(Wire.readToEnd(raw)).isEmpty();
                    }));
  }

  @LoopTest
  void connectingCanBeCancelled(EventLoop loop) {
    scripted(
        loop,
        (connecting, raw) -> {
          readHead(raw);
          assertThat(connecting.cancel()).isTrue();
          assertThat(Wire.readToEnd(raw)).isEmpty();
        });
  }

  @LoopTest
  void theProgramsOwnMistakesThrow(EventLoop loop) {
    HttpClient client = HttpClient.create(loop);
    for (String uri : List.of("ftp://127.0.0.1/", "ws://127.0.0.1/#part", "/path", "ws:opaque")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> WebSocket.connect(client, URI.create(uri)));
    }
    assertThatIllegalArgumentException().isThrownBy(() -> CHAT.withHeader("Upgrade", "h2c"));
  }

  private static String answerTo(EventLoop loop, String request) {
    var options = CHAT.withHeader("Set-Cookie", "a=b");
    HttpServer server =
        HttpServer.create(
                loop,
                it -> WebSocket.accept(it, options, socket -> socket.onMessage(socket::write)))
            .listen(LOOPBACK);
    TcpSocket raw = TcpSocket.connect(loop, server.address()).await();
    raw.write(ISO_8859_1.encode(request));
    raw.end();
    String answer = new String(Wire.readToEnd(raw), ISO_8859_1);
    server.close();
    return answer;
  }

  private static void scripted(EventLoop loop, BiConsumer<Promise<WebSocket>, TcpSocket> script) {
    Deferred<TcpSocket> accepted = new Deferred<>(loop);
    TcpServer server = Connections.listen(loop, accepted::resolve);
    run(
        loop,
        () -> {
          var connecting = WebSocket.connect(HttpClient.create(loop), uri(server.address()), CHAT);
          TcpSocket raw = accepted.promise().await();
          server.close();
          script.accept(connecting, raw);
        });
  }

  private static void answer(TcpSocket raw, String text) {
    String key = readHead(raw).replaceAll("(?s).*Sec-WebSocket-Key: (\\S+).*", "$1");
    raw.write(ISO_8859_1.encode(text.replace("PROOF", Handshake.proofOf(key))));
  }

  private static String readHead(TcpSocket raw) {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      ByteBuffer data = raw.read().await();
      head.append(ISO_8859_1.decode(data));
    }
    return head.toString();
  }

  private static URI uri(InetSocketAddress address) {
    return URI.create("ws://127.0.0.1:" + address.getPort() + "/a%20b?c=d");
  }

  private static void run(EventLoop loop, EventLoop.Action body) {
    Promise<Void> done = loop.async(body);
    loop.run();
    assertThat(done.isPending()).as("the test is still waiting").isFalse();
  }
}
