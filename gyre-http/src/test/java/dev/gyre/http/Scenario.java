package dev.gyre.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** A test's servers and clients on loopback. They are closed when its async body ends. */
final class Scenario {
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

  /** The body of a test. */
  interface Script {
    void run(Scenario scenario) throws Exception;
  }

  final List<Throwable> handlerErrors = new ArrayList<>();
  final List<Throwable> clientErrors = new ArrayList<>();
  private final EventLoop loop;
  private final List<Runnable> closers = new ArrayList<>();

  private Scenario(EventLoop loop) {
    this.loop = loop;
  }

  static void play(EventLoop loop, Script script) {
    Scenario scenario = new Scenario(loop);
    Promise<Void> done =
        loop.async(
            () -> {
              try {
                script.run(scenario);
              } finally {
                scenario.closers.forEach(Runnable::run);
              }
            });
    loop.run();
    assertThat(done.isPending()).as("the test is still waiting").isFalse();
  }

  static Throwable failureOf(Promise<?> promise) {
    try {
      promise.await();
    } catch (CompletionException checked) {
      return checked.getCause();
    } catch (RuntimeException reason) {
      return reason;
    }
    throw new AssertionError("Expected a rejection: " + promise);
  }

  static String codeOf(Promise<?> promise) {
    Throwable reason = failureOf(promise);
    assertThat(reason).isInstanceOf(HttpException.class);
    return ((HttpException) reason).code();
  }

  static URI uri(InetSocketAddress address, String path) {
    return URI.create("http://127.0.0.1:" + address.getPort() + path);
  }

  static URI uri(HttpServer server, String path) {
    return uri(server.address(), path);
  }

  HttpServer server(Handler handler) {
    HttpServer server = HttpServer.create(loop, handler).listen(ANY_PORT);
    closers.add(server::close);
    return server
        .onHandlerError((_, thrown) -> handlerErrors.add(thrown))
        .onClientError(clientErrors::add);
  }

  /** A server that runs {@code script} as an async function for each connection. */
  InetSocketAddress scripted(Consumer<Wire> script) {
    TcpServer server =
        TcpServer.create(loop, socket -> loop.async(() -> script.accept(wire(socket))))
            .listen(ANY_PORT);
    closers.add(server::close);
    return server.address();
  }

  HttpClient client() {
    HttpClient client = HttpClient.create(loop);
    closers.addFirst(client::close);
    return client;
  }

  HttpClient client2() {
    return client().setHttp2(HttpClient.Http2.PRIOR_KNOWLEDGE);
  }

  Wire connect(HttpServer server) {
    return wire(TcpSocket.connect(loop, server.address()).await());
  }

  Wire wire(StreamHandle socket) {
    closers.add(socket::close);
    return new Wire(socket);
  }
}
