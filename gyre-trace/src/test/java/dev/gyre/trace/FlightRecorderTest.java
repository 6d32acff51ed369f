package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import jdk.jfr.consumer.RecordingStream;
import org.junit.jupiter.api.Test;

/** In a JVM of its own, because the recorder's threads never end. */
class FlightRecorderTest {
  @Test
  void aRecordingThatStartsLaterGetsStatisticsAndFindings() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                java,
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName())
            .redirectErrorStream(true)
            .start();
    try (var lines = process.inputReader()) {
      assertThat(lines.lines()).contains("SYNCHRONOUS_CALL on main");
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  /** Blocks its loop until both events have been recorded. */
  static final class Program {
    static void main() {
      CompletableFuture<String> kind = new CompletableFuture<>();
      CompletableFuture<String> name = new CompletableFuture<>();
      try (EventLoop loop = EventLoop.create()) {
        LoopMetrics.attach(loop);
        Watchdog.attach(loop, _ -> {});
        try (RecordingStream events = new RecordingStream()) {
          events.onEvent("dev.gyre.Finding", event -> kind.complete(event.getString("kind")));
          events.onEvent(
              "dev.gyre.LoopStatistics", event -> name.complete(event.getString("loop")));
          events.startAsync();
          loop.setImmediate(() -> System.out.println(kind.join() + " on " + name.join()));
          loop.run();
        }
      }
    }
  }
}
