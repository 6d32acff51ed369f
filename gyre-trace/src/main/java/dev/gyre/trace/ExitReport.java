package dev.gyre.trace;

import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Prints a doctor's report as the JVM exits, or after a signal that the program outlives. */
final class ExitReport {
  /** For the program's own listener to wind it up. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Doctor doctor;
  private final PrintStream out;
  private final AtomicBoolean inGrace = new AtomicBoolean();
  private @Nullable List<String> printed;

  private ExitReport(Doctor doctor, PrintStream out) {
    this.doctor = doctor;
    this.out = out;
  }

  static ExitReport register(Doctor doctor, PrintStream out) {
    ExitReport report = new ExitReport(doctor, out);
    Runtime.getRuntime().addShutdownHook(new Thread(report::printLast, "gyre-doctor"));
    return report;
  }

  void printUnlessExiting() {
    if (!inGrace.getAndSet(true)) {
      Thread.ofVirtual().name("gyre-doctor").start(this::printAfterGrace);
    }
  }

  private void printAfterGrace() {
    try {
      Thread.sleep(GRACE);
    } catch (InterruptedException _) {
      // Then it comes early.
    }
    inGrace.set(false);
    print(doctor.expectEnd().report());
  }

  private void printLast() {
    doctor.expectEnd().close();
    print(doctor.report());
  }

  /** A report that says nothing new is not repeated. */
  private synchronized void print(Report report) {
    List<String> found = report.findings().stream().map(Finding::identity).toList();
    if (printed == null || !printed.containsAll(found)) {
      printed = found;
      out.println(report);
      out.flush();
    }
  }
}
