package dev.gyre.faults.programs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Answers each read with writes of many sizes, and counts callbacks. It takes that many peers. */
final class Tally {
  private static final ByteBuffer BYTES = ByteBuffer.allocate(3 << 20);
  private static final int[] SIZES = {1, 20_000, 100, 70_000};

  private final List<AtomicInteger> closes = new ArrayList<>();
  private final List<AtomicInteger> writes = new ArrayList<>();
  private TcpServer server;
  private int errors;

  void main(String[] args) {
    try (var loop = EventLoop.create()) {
      server = TcpServer.create(loop, socket -> serve(socket, Integer.parseInt(args[0])));
      IO.println(server.listen(Web.ANY_PORT).address().getPort());
      loop.run();
    }
    print("closed", closes);
    print("called back", writes);
    IO.println("with an error " + errors);
  }

  private void serve(TcpSocket socket, int peers) {
    var closed = new AtomicInteger();
    closes.add(closed);
    boolean overfills = closes.size() % 8 == 0;
    socket.onError(_ -> {}).onClose(closed::incrementAndGet);
    socket.onData(
        _ -> {
          for (int size : SIZES) {
            write(socket, overfills && size == 100 ? BYTES.capacity() : size);
          }
        });
    if (closes.size() == peers) {
      server.close();
    }
  }

  private void write(TcpSocket socket, int size) {
    var calls = new AtomicInteger();
    writes.add(calls);
    socket.write(
        BYTES.slice(0, size),
        error -> {
          calls.incrementAndGet();
          errors += error == null ? 0 : 1;
        });
  }

  private static void print(String what, List<AtomicInteger> counts) {
    long once = counts.stream().filter(count -> count.get() == 1).count();
    IO.println(what + " once " + once + ", otherwise " + (counts.size() - once));
  }
}
