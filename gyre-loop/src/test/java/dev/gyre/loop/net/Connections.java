package dev.gyre.loop.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Loopback connections for tests. */
public final class Connections {
  private Connections() {}

  /** Runs {@code body} as an async function with both ends of a connection, and then the loop. */
  public static void connected(EventLoop loop, BiConsumer<TcpSocket, TcpSocket> body) {
    Deferred<TcpSocket> accepted = new Deferred<>(loop);
    TcpServer server = listen(loop, accepted::resolve);
    Promise<Void> done =
        loop.async(
            () -> {
              TcpSocket client = TcpSocket.connect(loop, server.address()).await();
              TcpSocket peer = accepted.promise().await();
              server.close();
              body.accept(client, peer);
            });
    loop.run();
    assertThat(done.isPending()).as("the test is still waiting").isFalse();
  }

  public static TcpServer listen(EventLoop loop, Consumer<TcpSocket> onConnection) {
    return TcpServer.create(loop, onConnection)
        .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
  }
}
