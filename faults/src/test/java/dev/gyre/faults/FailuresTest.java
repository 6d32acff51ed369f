package dev.gyre.faults;

import static dev.gyre.faults.Subject.sized;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;

/** What goes wrong inside a program. Each prints what it was told, and must then end by itself. */
class FailuresTest {
  private static final List<String> CALLBACKS =
      List.of(
          "tick",
          "microtask",
          "promise job",
          "async function",
          "timeout",
          "interval",
          "immediate",
          "pool",
          "connection",
          "data",
          "write",
          "end",
          "close",
          "datagram",
          "signal",
          "message",
          "handler");

  @Fault
  void whatIsGoneGivesAnErrorWithItsCode(Subject subject) throws Exception {
    try (var program = subject.launch("Losses").start()) {
      program.process.getInputStream().close();
      program.process.getOutputStream().close();
      // The child's input is closed when it ends, which may be noticed before the write fails.
      assertThat(program.errors().stream().map(line -> line.replace("ECANCELED", "EPIPE")))
          .containsExactly(
              "full disk, whole file: ENOSPC",
              "full disk, stream: ENOSPC",
              "closed output: EPIPE",
              "killed child: SIGKILL",
              "its input: EPIPE",
              "killed worker: ended");
      assertThat(program.process.waitFor()).isZero();
    }
  }

  @Fault
  void aThrowOrAnOverflowInAnyCallbackIsReportedOnce(Subject subject) throws Exception {
    List<String> expected = new ArrayList<>();
    for (String failure : List.of("throw", "overflow")) {
      CALLBACKS.forEach(kind -> expected.add(failure + " in " + kind));
      if (subject.isJava()) {
        List.of("idle", "prepare", "check", "posted task")
            .forEach(kind -> expected.add(failure + " in " + kind));
      }
    }
    expected.add("tick, job, immediate, timeout");
    try (var program = subject.launch("Throws").start()) {
      assertThat(program.output()).containsExactlyElementsOf(expected);
    }
  }

  /** It tries at every depth on the way back from an overflow, so each inner call overflows. */
  @Fault
  void schedulingOnAFullStackHappensOrThrows(Subject subject) throws Exception {
    Launch launch = subject.launch("Depths", subject.isJava() ? 150 : sized(5, 3));
    if (!subject.isJava()) {
      // C2's small frames let it nest so deep that the engine spends minutes on stack traces.
      launch.withoutC2();
    }
    // The JVM warns of an overflow inside a lock of its own, and then completes the locking.
    try (var program = launch.option("-Xss512k").option("-XX:-PrintWarnings").start()) {
      assertThat(program.output()).containsExactly("lost 0, repeated 0, out of order 0");
    }
  }

  @Fault
  void closeRacingOtherThreadsLosesNoTask(Subject subject) throws Exception {
    int rounds = subject.isJava() ? sized(3000, 100) : sized(100, 4);
    String main = Subject.mainClass(subject.isJava() ? "Posts" : "Calls");
    try (var program = new Launch(subject.backend(), List.of(main, "" + rounds)).start()) {
      String tally = program.output().getFirst();
      subject.report("close racing other threads, %,d times: %s", rounds, tally);
      assertThat(tally).matches("done [1-9]\\d*, refused [1-9]\\d*, lost 0");
    }
  }
}
