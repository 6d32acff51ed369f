package dev.gyre.examples;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.Streams;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/**
 * A TCP proxy in which a slow reader slows the writer: {@code bin/example Proxy PORT HOST PORT}.
 */
final class Proxy {
  private Proxy() {}

  static void main(String[] args) {
    if (args.length != 3) {
      System.err.println("usage: Proxy LISTEN_PORT TARGET_HOST TARGET_PORT");
      System.exit(2);
    }
    try (var loop = EventLoop.create()) {
      var server = listen(loop, Integer.parseInt(args[0]), args[1], Integer.parseInt(args[2]));
      server.onListening(() -> IO.println("Listening on " + server.address()));
      loop.run();
    }
  }

  static TcpServer listen(EventLoop loop, int port, String targetHost, int targetPort) {
    return TcpServer.create(loop, client -> loop.async(() -> relay(client, targetHost, targetPort)))
        .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
  }

  private static void relay(TcpSocket client, String host, int port) {
    EventLoop loop = client.loop();
    try (client;
        var target = TcpSocket.connect(loop, host, port).timeout(Duration.ofSeconds(10)).await()) {
      // Each direction ends by itself, so that a reply still passes after the request has ended.
      client.setAllowHalfOpen(true);
      target.setAllowHalfOpen(true);
      var directions =
          List.of(Streams.pipe(loop, client, target), Streams.pipe(loop, target, client));
      Promise.all(loop, directions).await();
    } catch (RuntimeException failure) {
      System.err.println("Dropped a connection: " + failure.getMessage());
    }
  }
}
