package dev.gyre.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.net.TcpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The chat server and the proxy, against the JDK's blocking sockets. */
class ServersTest {
  private static final InetAddress HOST = InetAddress.ofLiteral("127.0.0.1");

  private EventLoop loop;
  private Thread thread;

  @AfterEach
  void stop() throws InterruptedException {
    loop.stop();
    thread.join();
    loop.close();
  }

  @Test
  void chatRelaysWholeLinesAndAnnouncesWhoComesAndGoes() throws IOException {
    loop = EventLoop.create();
    int port = run(Chat.listen(loop, 0));
    try (Socket first = new Socket(HOST, port)) {
      var heard = new BufferedReader(new InputStreamReader(first.getInputStream(), UTF_8));
      assertThat(heard.readLine()).isEqualTo("guest1 joined");
      try (Socket second = new Socket(HOST, port)) {
        for (byte part : "héllo\r\n".getBytes(UTF_8)) {
          second.getOutputStream().write(part);
        }
        assertThat(heard.readLine()).isEqualTo("guest2 joined");
        assertThat(heard.readLine()).isEqualTo("guest2: héllo");
      }
      assertThat(heard.readLine()).isEqualTo("guest2 left");
    }
  }

  @Test
  void proxyHoldsTheWriterBackLosesNothingAndPassesALateReply() throws IOException {
    loop = EventLoop.create();
    try (var target = new ServerSocket(0, 1, HOST)) {
      int port = run(Proxy.listen(loop, 0, "127.0.0.1", target.getLocalPort()));
      try (var client = SocketChannel.open(new InetSocketAddress(HOST, port));
          Socket behind = target.accept()) {
        long sent = writeUntilHeldBack(client);
        assertThat(sent).isLessThan(64 << 20);
        client.shutdownOutput();
        assertThat(behind.getInputStream().transferTo(OutputStream.nullOutputStream()))
            .isEqualTo(sent);
        behind.getOutputStream().write('!');
        behind.shutdownOutput();
        client.configureBlocking(true);
        assertThat(client.socket().getInputStream().readAllBytes()).containsExactly('!');
      }
    }
  }

  private int run(TcpServer server) {
    int port = server.address().getPort();
    thread = Thread.ofPlatform().start(loop::run);
    return port;
  }

  private static long writeUntilHeldBack(SocketChannel client) throws IOException {
    long sent = 0;
    ByteBuffer chunk = ByteBuffer.allocate(1 << 16);
    try (Selector selector = Selector.open()) {
      client.configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
      while (sent < 64 << 20 && selector.select(_ -> {}, 200) > 0) {
        sent += client.write(chunk.clear());
      }
    }
    return sent;
  }
}
