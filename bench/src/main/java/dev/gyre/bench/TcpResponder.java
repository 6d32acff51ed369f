package dev.gyre.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** Answers each read with a fixed HTTP reply, as libuv-responder.c does. */
final class TcpResponder {
  private static final ByteBuffer REPLY =
      US_ASCII.encode(
          "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 13\r\n\r\nHello, World!");

  private TcpResponder() {}

  static void main(String[] args) {
    try (EventLoop loop = EventLoop.create()) {
      TcpServer.create(loop, TcpResponder::serve)
          .listen(
              new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), Integer.parseInt(args[0])));
      loop.run();
    }
  }

  private static void serve(TcpSocket socket) {
    socket.setNoDelay(true).onError(_ -> socket.close()).onData(_ -> socket.write(REPLY));
  }
}
