package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void keepsTheWorstAndSaysHowManyItLeavesOut() {
    Ledger ledger = new Ledger();
    for (int millis = 101; millis <= 400; millis++) {
      ledger.add(call("read " + millis, millis));
    }
    assertThat(ledger.worstFirst()).hasSize(100);
    assertThat(new Report(ledger.worstFirst(), ledger.dropped(), List.of(), List.of()).toString())
        .startsWith(
            "gyre doctor: 300 findings, worst first\n\n1. Synchronous call: read 400 blocked")
        .endsWith("and 290 milder ones");
  }

  @Test
  void aProgramsTextCannotDriveTheTerminal() {
    assertThat(call("open \u001b[2J\n" + "x".repeat(10_000), 100).summary())
        .doesNotContain("\u001b", "\n")
        .hasSizeLessThan(300);
  }

  private static Finding call(String name, int millis) {
    return new Finding(
        Finding.Kind.SYNCHRONOUS_CALL,
        name,
        LoopPhase.POLL,
        null,
        List.of(),
        Duration.ofMillis(millis),
        1,
        new Finding.Place("main", true, null));
  }
}
