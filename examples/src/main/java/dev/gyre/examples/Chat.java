package dev.gyre.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A chat room: run {@code bin/example Chat 7000}, and join with {@code nc localhost 7000}. */
final class Chat {
  private static final int MAX_LINE = 4096;

  /** One member who does not read must not hold up the room, nor fill its memory. */
  private static final int MAX_UNSENT = 1 << 20;

  private final Set<TcpSocket> members = new LinkedHashSet<>();
  private int joined;

  static void main(String[] args) {
    try (var loop = EventLoop.create()) {
      var server = listen(loop, args.length > 0 ? Integer.parseInt(args[0]) : 7000);
      server.onListening(() -> IO.println("Listening on " + server.address()));
      loop.run();
    }
  }

  static TcpServer listen(EventLoop loop, int port) {
    return TcpServer.create(loop, new Chat()::join)
        .listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
  }

  private void join(TcpSocket member) {
    String name = "guest" + ++joined;
    ByteBuffer line = ByteBuffer.allocate(MAX_LINE);
    members.add(member);
    say(name + " joined");
    member.onError(_ -> members.remove(member)).onEnd(() -> members.remove(member));
    member.onClose(
        () -> {
          members.remove(member);
          say(name + " left");
        });
    member.onData(
        data -> {
          while (data.hasRemaining()) {
            byte next = data.get();
            if (next != '\n') {
              line.put(next);
            }
            if (next == '\n' || !line.hasRemaining()) {
              say(name + ": " + UTF_8.decode(line.flip()).toString().strip());
              line.clear();
            }
          }
        });
  }

  private void say(String text) {
    for (TcpSocket member : List.copyOf(members)) {
      if (member.bufferedBytes() > MAX_UNSENT) {
        member.close();
      } else {
        member.write(text + "\n");
      }
    }
  }
}
