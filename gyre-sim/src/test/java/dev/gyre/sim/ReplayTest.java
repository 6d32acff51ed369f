package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
  @TempDir Path folder;

  @Test
  void aSeedGivesTheSameTraceInAHundredRuns() {
    String first = Cluster.trace(7, folder, 0);
    assertThat(first).contains("bob read", "ping", "saved", "ENOSPC", "ECONNRESET");
    for (int run = 1; run < 100; run++) {
      assertThat(Cluster.trace(7, folder, 0)).isEqualTo(first);
    }
    assertThat(Cluster.trace(8, folder, 0)).isNotEqualTo(first);
  }

  @Test
  void andInAnotherJvmWithOtherIdentityHashCodes() throws Exception {
    Path output = folder.resolve("output");
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=3",
                "-cp",
                System.getProperty("java.class.path"),
                Cluster.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    jvm.getOutputStream().write('7');
    jvm.getOutputStream().close();
    assertThat(jvm.waitFor()).isZero();
    assertThat(Files.readString(output)).isEqualTo(Cluster.trace(7, folder, 0));
  }

  @Test
  void randomNumbersFollowTheSeedAndDoNotMoveTheSchedule() {
    assertThat(Cluster.trace(7, folder, 1000)).isEqualTo(Cluster.trace(7, folder, 0));
    BiConsumer<Simulation, List<String>> draw = (sim, log) -> log.add("" + sim.random().nextLong());
    assertThat(Seeds.outcome(1, draw)).isEqualTo(Seeds.outcome(1, draw));
    assertThat(Seeds.outcomes(draw)).hasSize(50);
  }
}
