package dev.gyre.trace;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Hold;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.LoopObserver;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a {@link Watchdog}'s findings, and what keeps a loop alive, into the report of {@code
 * gyre --doctor}. It records source lines as {@link WhyAlive#recordSources} does, so it costs more
 * than a watchdog.
 *
 * {@snippet :
 * Doctor.attach(loop).printAtExit(System.err);
 * }
 *
 * <p>Attach it on the loop's thread; the rest is safe from any. Closing the loop stops the doctor,
 * whose report remains.
 */
public final class Doctor implements AutoCloseable {
  /** How long another thread waits for the loop to answer, or to be found blocked. */
  private static final Duration TIME_TO_ANSWER = Duration.ofSeconds(3);

  private final EventLoop loop;
  private final Inspection inspection;
  private final Ledger ledger = new Ledger();
  private final LoopObserver sources;
  private final LoopObserver runs = new Runs();
  private final Watchdog watchdog;
  private volatile boolean running;
  private volatile List<ActiveResource> alive = List.of();
  private volatile List<ActiveResource> suspended = List.of();
  private volatile @Nullable CountDownLatch answer;
  private volatile @Nullable ExitReport exitReport;

  /** {@code onRevision} hears each finding that takes the place of an earlier one. */
  Doctor(
      EventLoop loop,
      Duration threshold,
      Consumer<? super Finding> listener,
      Consumer<Finding> onRevision) {
    this.loop = loop;
    inspection = LoopDoor.forObservers(loop);
    watchdog =
        Watchdog.attach(
            loop,
            threshold,
            finding -> {
              ledger.add(finding);
              listener.accept(finding);
            },
            new Developments(onRevision));
    sources = new SourceRecorder(inspection);
    inspection.attach(sources);
    inspection.attach(runs);
  }

  /** Starts with a threshold of 100 ms. */
  public static Doctor attach(EventLoop loop) {
    return attach(loop, Watchdog.DEFAULT_THRESHOLD, _ -> {});
  }

  /** Starts with a threshold and a listener as {@link Watchdog} takes them. */
  public static Doctor attach(
      EventLoop loop, Duration threshold, Consumer<? super Finding> listener) {
    return new Doctor(loop, threshold, Objects.requireNonNull(listener, "listener"), _ -> {});
  }

  /**
   * Notes what keeps the loop alive now, when it should be ending. If that is nothing but
   * intervals, they are findings. Another thread waits a few seconds at most for a running loop.
   */
  public Doctor expectEnd() {
    Thread holder = inspection.turnHolder();
    if (holder == Thread.currentThread()) {
      noteAlive();
    } else if (running && !JavaStack.of(holder, inspection).isExiting()) {
      try {
        var _ = askLoop().await(TIME_TO_ANSWER.toMillis(), TimeUnit.MILLISECONDS);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    }
    return this;
  }

  /** The findings so far. */
  public Report report() {
    List<ActiveResource> holding = alive;
    List<Finding> findings = new ArrayList<>(ledger.worstFirst());
    if (holding.stream().allMatch(ActiveResource::repeats)) {
      Ledger intervals = new Ledger();
      holding.forEach(interval -> intervals.add(forgotten(interval)));
      findings.addAll(intervals.worstFirst());
    }
    return new Report(findings, ledger.dropped(), holding, suspended);
  }

  /**
   * Prints the report when the JVM exits, as it does on SIGINT or SIGTERM. If the program listens
   * for the signal and carries on, the report comes two seconds after it.
   */
  public synchronized Doctor printAtExit(PrintStream out) {
    if (exitReport != null) {
      throw new IllegalStateException("The report is already to be printed at exit");
    }
    exitReport = ExitReport.register(this, Objects.requireNonNull(out, "out"));
    return this;
  }

  /** Stops watching. The report remains, and is still printed at exit if that was asked for. */
  @Override
  public void close() {
    watchdog.close();
    inspection.detach(sources);
    inspection.detach(runs);
    running = false;
  }

  /** Those who ask at once, as a report and a trace do at exit, share the answer. */
  private synchronized CountDownLatch askLoop() {
    CountDownLatch awaited = answer;
    CountDownLatch answered =
        awaited != null && awaited.getCount() > 0 ? awaited : new CountDownLatch(1);
    answer = answered;
    Runnable question =
        () -> {
          noteAlive();
          answered.countDown();
        };
    if (!LoopDoor.forHandles(loop).post(question)) {
      answered.countDown();
    }
    return answered;
  }

  private void noteAlive() {
    alive = describe(inspection.holds());
    suspended = describe(inspection.suspended());
  }

  private List<ActiveResource> describe(List<Hold> holds) {
    return holds.stream().map(hold -> new ActiveResource(hold, inspection.guest())).toList();
  }

  private Finding forgotten(ActiveResource interval) {
    return new Finding(
        Finding.Kind.FORGOTTEN_INTERVAL,
        interval.description(),
        null,
        interval.createdAt().orElse(null),
        List.of(),
        Duration.ZERO,
        1,
        Finding.Place.in(inspection));
  }

  private final class Developments implements Watchdog.Follower {
    private final Consumer<Finding> onRevision;

    Developments(Consumer<Finding> onRevision) {
      this.onRevision = onRevision;
    }

    @Override
    public void stillLasting(Finding finding, Duration duration) {
      ledger.stillLasting(finding, duration);
      CountDownLatch awaited = answer;
      if (awaited != null && finding.phase().isPresent()) {
        awaited.countDown();
      }
    }

    @Override
    public void revised(Finding earlier, Finding finding) {
      onRevision.accept(finding);
      ledger.revise(earlier, finding);
    }
  }

  /** Follows the loop's runs, and the signals that tell the program to stop. */
  private final class Runs implements LoopObserver {
    private boolean sawClose;

    @Override
    public void runStarted() {
      running = true;
      if (!sawClose && LoopDoor.forHandles(loop).isClosing()) {
        // Closing is about to unwind them.
        sawClose = true;
        suspended = describe(inspection.suspended());
      }
    }

    @Override
    public void runEnded() {
      running = false;
      // A program that has ended by itself forgot nothing.
      if (!alive.isEmpty()
          && !LoopDoor.forHandles(loop).isClosing()
          && inspection.holds().isEmpty()) {
        alive = List.of();
      }
      CountDownLatch awaited = answer;
      if (awaited != null) {
        awaited.countDown();
      }
    }

    @Override
    public void signalled(String signal) {
      ExitReport printer = exitReport;
      if (printer != null && (signal.equals("SIGINT") || signal.equals("SIGTERM"))) {
        // Posted ahead of the program's listener, which may change what is alive.
        var _ = askLoop();
        printer.printUnlessExiting();
      }
    }
  }
}
