package dev.gyre.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** An echo server and its client on one loop. echo.js is the same in JavaScript. */
final class Echo {
  private Echo() {}

  static void main() {
    try (var loop = EventLoop.create()) {
      var server = TcpServer.create(loop, socket -> socket.pipe(socket));
      server.listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
      loop.async(
          () -> {
            var client = TcpSocket.connect(loop, server.address()).await();
            client.write("Hello, loop!\n");
            client.end();
            for (var data = client.read().await(); data != null; data = client.read().await()) {
              IO.print(UTF_8.decode(data));
            }
            server.close();
          });
      loop.run();
    }
  }
}
