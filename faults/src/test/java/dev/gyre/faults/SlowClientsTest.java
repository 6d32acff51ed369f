package dev.gyre.faults;

import static dev.gyre.faults.Fault.NO_TIMEOUT;
import static dev.gyre.faults.Subject.sized;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;

/** Clients that never finish their request, or never read its response, against a small heap. */
class SlowClientsTest {
  private static final int COUNT = sized(5000, 400);

  /** Half a head, a body that all share, and requests without end. */
  private static final List<String> OPENINGS =
      List.of(
          "GET / HTTP/1.1\r\nHost: fau",
          Client.request("/shared"),
          Client.request("/shared").repeat(50));

  @Fault
  void othersAreServedWhileAllOfThemStay(Subject subject) throws Exception {
    try (var server = start(subject, NO_TIMEOUT)) {
      int port = server.port();
      try (var witness = new Client(port);
          var crowd = new Crowd(port)) {
        witness.get("/after/1");
        int idle = Footprint.descriptorsOf(server);
        long slowest = gather(crowd, port, OPENINGS, COUNT);
        Footprint full = Footprint.of(server);
        subject.report(
            "slow clients: %,d bytes of heap; others waited at most %d ms",
            full.heapBytes(), slowest);
        assertThat(full.descriptors() - idle).isGreaterThanOrEqualTo(COUNT);

        // Node has no limit on what responses hold, so neither has JavaScript.
        if (subject.isJava()) {
          gather(crowd, port, List.of(Client.request("/own")), Math.max(COUNT, 1200));
          int open = Footprint.descriptorsOf(server) - idle;
          subject.report("and as many with bodies of their own: %,d stay", open);
          assertThat(open).isLessThan(crowd.clients.size());
        }
      }
      server.terminate();
    }
  }

  @Fault
  void timeoutsClearThem(Subject subject) throws Exception {
    try (var server = start(subject, sized(10_000, 2000))) {
      int port = server.port();
      try (var witness = new Client(port);
          var crowd = new Crowd(port)) {
        witness.get("/after/1");
        int idle = Footprint.descriptorsOf(server);
        gather(crowd, port, OPENINGS, COUNT);
        Footprint.awaitDescriptors(server, idle, witness);
      }
      server.terminate();
    }
  }

  private static Program start(Subject subject, int timeout) throws IOException {
    int heap = subject.isJava() ? sized(128, 64) : 128;
    return subject.launch("Web", timeout).option("-Xmx" + heap + "m").start();
  }

  /** Returns the longest that a prompt client waited meanwhile, in milliseconds. */
  private static long gather(Crowd crowd, int port, List<String> openings, int count)
      throws IOException {
    long slowest = 0;
    for (int i = 1; i <= count; i++) {
      crowd.add().send(openings.get(i % openings.size()));
      if (i % 20 == 0) {
        long start = System.nanoTime();
        assertThat(Client.once(port, "/")).isEqualTo("Hello");
        slowest = Math.max(slowest, System.nanoTime() - start);
      }
    }
    return slowest / 1_000_000;
  }
}
