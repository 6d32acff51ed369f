package dev.gyre.trace;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Site;
import dev.gyre.trace.timeline.Contents;
import dev.gyre.trace.timeline.Mark;
import dev.gyre.trace.timeline.Recorder;
import dev.gyre.trace.timeline.Recording;
import dev.gyre.trace.timeline.TraceFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records what a loop does, as {@code gyre --trace} does: to a page that explains the order of its
 * callbacks ({@code .html}), or in Chrome's trace event format ({@code .json}).
 *
 * {@snippet :
 * Trace.attach(loop, Path.of("trace.html"));
 * }
 *
 * <p>The file is written when the trace or its loop is closed, or else as the JVM exits, even if
 * the loop is blocked. Attach it on the loop's thread; the rest is safe from any.
 */
public final class Trace implements AutoCloseable {
  private final Inspection loop;
  private final TraceFile file;
  private final Recorder recorder;
  private final Sightings sightings = new Sightings();
  private final @Nullable Doctor doctor;
  private final LoopObserver endings = new Endings();
  private final Thread exitHook = new Thread(this::writeAtExit, "gyre-trace");
  private boolean finished;

  private Trace(EventLoop traced, Path path, Builder settings) {
    loop = LoopDoor.forObservers(traced);
    file = new TraceFile(path);
    recorder = new Recorder(loop, settings.maxEvents);
    Consumer<Finding> sighted = finding -> sightings.add(finding, recorder.now());
    doctor =
        settings.findings && traced.backend() != BackendKind.SIM
            ? new Doctor(traced, Watchdog.DEFAULT_THRESHOLD, sighted, sighted)
            : null;
    loop.attach(recorder);
    loop.attach(endings);
    Runtime.getRuntime().addShutdownHook(exitHook);
  }

  /** Starts with the default settings, as {@link Builder#attach} does. */
  public static Trace attach(EventLoop loop, Path file) {
    return builder().attach(loop, file);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The doctor whose findings go into the file, unless they are off. */
  public Optional<Doctor> doctor() {
    return Optional.ofNullable(doctor);
  }

  /**
   * Stops recording and writes the file, unless that has been done.
   *
   * @throws UncheckedIOException if the file can no longer be written
   */
  @Override
  public void close() {
    try {
      finish(false);
    } finally {
      try {
        Runtime.getRuntime().removeShutdownHook(exitHook);
      } catch (IllegalStateException _) {
        // The JVM is exiting, and the hook finds nothing left to do.
      }
    }
  }

  private void writeAtExit() {
    reportingFailure(() -> finish(true));
  }

  private synchronized void finish(boolean isExiting) {
    if (finished) {
      return;
    }
    finished = true;
    Recording recording = recorder.recording();
    long end = recorder.now();
    loop.detach(recorder);
    loop.detach(endings);
    if (doctor != null) {
      (isExiting ? doctor.expectEnd() : doctor).close();
    }
    write(recording, end);
  }

  private synchronized void writeSoFar() {
    if (!finished) {
      write(recorder.recording(), recorder.now());
    }
  }

  private void write(Recording recording, long end) {
    List<Mark> marks = doctor == null ? List.of() : sightings.marks(doctor.report(), end);
    file.write(new Contents(recording, marks, doctor != null, this::textOf));
  }

  private String textOf(Site site) {
    return new SourceLine(site, loop.guest()).text().orElse("");
  }

  /** For where there is no caller to throw to. Logging may have shut down already. */
  private static void reportingFailure(Runnable writing) {
    try {
      writing.run();
    } catch (UncheckedIOException failure) {
      System.err.println("gyre: " + failure.getMessage());
    }
  }

  private final class Endings implements LoopObserver {
    /** The program listens for it, and may never get to exit. */
    @Override
    public void signalled(String signal) {
      if (signal.equals("SIGINT") || signal.equals("SIGTERM")) {
        reportingFailure(Trace.this::writeSoFar);
      }
    }

    @Override
    public void loopClosed() {
      reportingFailure(Trace.this::close);
    }
  }

  /** Settings for a trace. */
  public static final class Builder {
    private static final int MOST_EVENTS = 5_000_000;

    private int maxEvents = 200_000;
    private boolean findings = true;

    private Builder() {}

    /** How many of the latest events are kept: from 1 to 5,000,000, by default 200,000. */
    public Builder maxEvents(int maxEvents) {
      if (maxEvents < 1 || maxEvents > MOST_EVENTS) {
        throw new IllegalArgumentException(
            "a trace keeps from 1 to " + MOST_EVENTS + " events, not " + maxEvents);
      }
      this.maxEvents = maxEvents;
      return this;
    }

    /**
     * Whether a {@link Doctor} adds its findings, as it does by default. They depend on real time,
     * so a simulated loop never has them.
     */
    public Builder findings(boolean findings) {
      this.findings = findings;
      return this;
    }

    /**
     * Starts recording.
     *
     * @throws IllegalArgumentException if {@code file} ends in neither .html nor .json
     * @throws UncheckedIOException if it cannot be written
     */
    public Trace attach(EventLoop loop, Path file) {
      return new Trace(loop, file, this);
    }
  }
}
