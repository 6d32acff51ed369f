package dev.gyre.faults;

import static dev.gyre.faults.Fault.NO_TIMEOUT;
import static dev.gyre.faults.Subject.sized;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** More connections than a server would like. */
class ConnectionsTest {
  private static final int THREADS = 4;

  @Fault
  void manyLeaveNothingBehind(Subject subject) throws Exception {
    int held = sized(15_000, 500);
    int brief = sized(500_000, 2000);
    try (var server = subject.launch("Web", NO_TIMEOUT).start()) {
      int port = server.port();
      try (var witness = new Client(port)) {
        witness.get("/after/1");
        int idle = Footprint.descriptorsOf(server);
        visit(port, 100, 400);
        Footprint.awaitDescriptors(server, idle, witness);
        Footprint before = Footprint.of(server);
        visit(port, held, brief);
        Footprint.awaitDescriptors(server, before.descriptors(), witness);
        Footprint after = Footprint.of(server);

        long heap = after.heapBytes() - before.heapBytes();
        long offHeap = after.nativeBytes() - before.nativeBytes();
        subject.report("after many connections: heap %+,d, native %+,d bytes", heap, offHeap);
        assertThat(after.descriptors()).isEqualTo(before.descriptors());
        assertThat(after.threads()).isEqualTo(before.threads());
        // Tables that are indexed by descriptor, and queues, stay as long as they have grown.
        assertThat(heap).isLessThan(256 * 1024 + 96L * held);
        assertThat(offHeap).isLessThan(16 * 1024);
      }
      server.terminate();
    }
  }

  @Fault
  void theDescriptorLimitStopsNothingForGood(Subject subject) throws Exception {
    int limit = 200;
    try (var server = subject.launch("Web", NO_TIMEOUT).descriptorLimit(limit).start();
        var crowd = new Crowd(server.port())) {
      Client witness = crowd.add();
      witness.get("/iterations/1");
      while (crowd.clients.size() < 2 * limit) {
        crowd.add().send(Client.request("/"));
      }
      while (!witness.get("/open").equals("EMFILE")) {
        witness.get("/after/1");
      }
      witness.get("/after/100");
      int iterations = Integer.parseInt(witness.get("/iterations/500"));
      subject.report("at the descriptor limit: %d iterations in 500 ms", iterations);
      // Each try to accept takes two. Spinning would take thousands.
      assertThat(iterations).isLessThan(100);

      for (Client waiting : crowd.clients) {
        assertThat(waiting.equals(witness) ? "Hello" : waiting.response()).isEqualTo("Hello");
        waiting.close();
      }
      assertThat(crowd.add().get("/")).isEqualTo("Hello");
      crowd.clients.getLast().close();
      server.terminate();
    }
  }

  private static void visit(int port, int held, int brief) throws Exception {
    try (var crowd = new Crowd(port)) {
      while (crowd.clients.size() < held) {
        assertThat(crowd.add().get("/")).isEqualTo("Hello");
      }
      for (Client client : crowd.clients) {
        assertThat(client.get("/")).isEqualTo("Hello");
      }
    }
    assertThat(Crowd.inParallel(THREADS, _ -> greetings(port, brief / THREADS))).isEqualTo(brief);
  }

  private static int greetings(int port, int count) throws IOException {
    int greeted = 0;
    for (int i = 0; i < count; i++) {
      greeted += Client.once(port, "/").equals("Hello") ? 1 : 0;
    }
    return greeted;
  }
}
