package dev.gyre.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.sim.Simulation;

/** What bench/simulation runs. */
final class SimulationSpeed {
  private static final int ROUNDS = 5;
  private static final int SEEDS_PER_ROUND = 5000;
  private static final String MESSAGE = "Hello, simulation!";

  private SimulationSpeed() {}

  static void main() {
    IO.println("| Round | A day of one-second timers | Seeds a second, TCP echo |\n|---|---|---|");
    for (int round = 0; round < ROUNDS; round++) {
      long start = System.nanoTime();
      day(round);
      long dayEnded = System.nanoTime();
      for (long seed = 0; seed < SEEDS_PER_ROUND; seed++) {
        echo((long) round * SEEDS_PER_ROUND + seed);
      }
      double seedsPerSecond = SEEDS_PER_ROUND * 1e9 / (System.nanoTime() - dayEnded);
      IO.println(
          "| %d | %.0f ms | %.0f |".formatted(round + 1, (dayEnded - start) / 1e6, seedsPerSecond));
    }
  }

  private static void day(long seed) {
    try (var sim = Simulation.create(seed)) {
      EventLoop loop = sim.loop();
      int[] left = {86_400};
      loop.setInterval(
          () -> {
            if (--left[0] == 0) {
              loop.stop();
            }
          },
          1000);
      loop.run();
      check(sim.elapsed().toDays() == 1, seed);
    }
  }

  private static void echo(long seed) {
    try (var sim = Simulation.create(seed)) {
      TcpServer.create(sim.host("server").loop(), peer -> peer.pipe(peer)).listen(7);
      EventLoop client = sim.host("client").loop();
      StringBuilder reply = new StringBuilder();
      TcpSocket.connect(client, "server", 7)
          .thenAccept(
              socket -> {
                socket.onData(data -> reply.append(UTF_8.decode(data)));
                socket.write(MESSAGE);
                socket.end();
              });
      client.run();
      check(MESSAGE.contentEquals(reply), seed);
    }
  }

  private static void check(boolean asExpected, long seed) {
    if (!asExpected) {
      throw new IllegalStateException("Seed " + seed + " gave a wrong result");
    }
  }
}
