package dev.gyre.cli;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.process.wiring.FatalSignals;
import dev.gyre.trace.Doctor;
import dev.gyre.trace.Trace;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What --doctor, --trace and --trace-limit ask for. */
record Diagnostics(boolean doctor, @Nullable String traceFile, @Nullable Integer traceLimit) {
  void attachTo(EventLoop loop) throws UsageException {
    if (doctor || traceFile != null) {
      FatalSignals.endAfterShutdownHooks(loop);
    }
    // One doctor serves both, because two would take each other's samples.
    Optional<Doctor> tracing =
        traceFile == null ? Optional.empty() : trace(loop, traceFile).doctor();
    if (doctor) {
      tracing.orElseGet(() -> Doctor.attach(loop)).printAtExit(System.err);
    }
  }

  private Trace trace(EventLoop loop, String file) throws UsageException {
    try {
      Trace.Builder settings = Trace.builder();
      if (traceLimit != null) {
        settings.maxEvents(traceLimit);
      }
      return settings.attach(loop, Path.of(file));
    } catch (IllegalArgumentException | UncheckedIOException refused) {
      throw new UsageException(String.valueOf(refused.getMessage()));
    }
  }
}
