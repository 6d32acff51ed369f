package dev.gyre.faults;

import static dev.gyre.faults.Fault.NO_TIMEOUT;
import static dev.gyre.faults.Subject.sized;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.SocketException;
import java.util.List;
import java.util.Random;

/** Peers that reset, half-close or close at points that a seed picks. */
class AbruptPeersTest {
  private static final int THREADS = 4;
  private static final int EACH = sized(2500, 60);

  @Fault
  void eachWriteCallsBackOnceAndEachSocketClosesOnce(Subject subject) throws Exception {
    try (var server = subject.launch("Tally", THREADS * EACH).start()) {
      abuse(server.port(), "x".repeat(2000));
      List<String> tally = server.output();
      subject.report("abrupt peers: %s", String.join(", ", tally));
      assertThat(tally.get(0)).isEqualTo("closed once " + THREADS * EACH + ", otherwise 0");
      assertThat(tally.get(1)).matches("called back once [1-9]\\d*, otherwise 0");
      assertThat(tally.get(2)).matches("with an error [1-9]\\d*");
    }
  }

  @Fault
  void anHttpServerClosesThemAll(Subject subject) throws Exception {
    try (var server = subject.launch("Web", NO_TIMEOUT).start()) {
      int port = server.port();
      try (var witness = new Client(port)) {
        witness.get("/after/1");
        int idle = Footprint.descriptorsOf(server);
        abuse(port, Client.request("/") + Client.request("/after/1") + Client.request("/shared"));
        assertThat(Client.once(port, "/")).isEqualTo("Hello");
        Footprint.awaitDescriptors(server, idle, witness);
      }
      server.terminate();
    }
  }

  private static void abuse(int port, String script) throws Exception {
    Crowd.inParallel(
        THREADS,
        seed -> {
          var random = new Random(seed);
          for (int i = 0; i < EACH; i++) {
            leaveAbruptly(new Client(port), script, new Random(random.nextLong()));
          }
          return EACH;
        });
  }

  private static void leaveAbruptly(Client client, String script, Random random)
      throws IOException {
    try (client) {
      int cut = random.nextBoolean() ? script.length() : random.nextInt(script.length());
      client.send(script.substring(0, cut));
      boolean halfCloses = random.nextInt(3) == 0;
      if (halfCloses) {
        client.socket.shutdownOutput();
      }
      if (halfCloses || cut == script.length()) {
        var _ = client.socket.getInputStream().readNBytes(random.nextInt(20_000));
      }
      if (random.nextBoolean()) {
        client.reset();
      }
    } catch (SocketException _) {
      // A server may answer half a request with a reset of its own.
    }
  }
}
