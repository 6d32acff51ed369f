package dev.gyre.trace;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Inspection;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Reports a blocked loop while it is still blocked, and a starved pool. Cheap enough for
 * production: a thread of its own looks at a counter a few times in each threshold, and sleeps
 * while the loop is idle.
 *
 * {@snippet :
 * Watchdog.attach(loop, finding -> System.err.println(finding));
 * }
 *
 * <p>The listener runs on the watchdog's thread, once for each stall. Flight Recorder gets each
 * finding as a {@code dev.gyre.Finding} event. Closing the loop closes its watchdog.
 */
public final class Watchdog implements AutoCloseable {
  static final Duration DEFAULT_THRESHOLD = Duration.ofMillis(100);

  private static final int LOOKS_PER_THRESHOLD = 5;

  /** The listener may be stuck, and closing must still return. */
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

  /** Hears what becomes of a finding after the listener has had it. */
  interface Follower {
    /** At each look. */
    void stillLasting(Finding finding, Duration duration);

    /** Most of the stall has turned out to have another cause. */
    void revised(Finding earlier, Finding finding);
  }

  private final Inspection loop;
  private final long threshold;
  private final Consumer<? super Finding> listener;
  private final @Nullable Follower follower;
  private final PoolWatch pool;
  private final Pulse pulse;
  private final Thread thread =
      Thread.ofPlatform().daemon().name("gyre-watchdog").unstarted(this::watch);
  private volatile boolean closed;

  // For the watchdog's thread.
  private long lastTurn = -1;
  private @Nullable Stall stall;
  private @Nullable Finding starvation;

  private Watchdog(
      Inspection loop,
      Duration threshold,
      Consumer<? super Finding> listener,
      @Nullable Follower follower) {
    if (threshold.compareTo(Duration.ofMillis(1)) < 0
        || threshold.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(
          "The threshold must be from 1 ms to a day, not " + threshold);
    }
    this.loop = loop;
    this.threshold = threshold.toNanos();
    this.listener = Objects.requireNonNull(listener, "listener");
    this.follower = follower;
    pool = new PoolWatch(loop, this.threshold);
    pulse = new Pulse(pool, this::close);
  }

  /** Watches with a threshold of 100 ms. Call it on the loop's thread. */
  public static Watchdog attach(EventLoop loop, Consumer<? super Finding> listener) {
    return attach(loop, DEFAULT_THRESHOLD, listener);
  }

  /** Watches for a stall, or a wait for the pool, of over {@code threshold}: from 1 ms to a day. */
  public static Watchdog attach(
      EventLoop loop, Duration threshold, Consumer<? super Finding> listener) {
    return attach(loop, threshold, listener, null);
  }

  static Watchdog attach(
      EventLoop loop,
      Duration threshold,
      Consumer<? super Finding> listener,
      @Nullable Follower follower) {
    Watchdog watchdog = new Watchdog(LoopDoor.forObservers(loop), threshold, listener, follower);
    watchdog.loop.attach(watchdog.pulse);
    watchdog.thread.start();
    return watchdog;
  }

  /** Stops watching, and waits for the watchdog's thread to end. Safe from any thread. */
  @Override
  public void close() {
    closed = true;
    loop.detach(pulse);
    LockSupport.unpark(thread);
    try {
      if (Thread.currentThread() != thread) {
        thread.join(TIME_TO_FINISH);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void watch() {
    long period = threshold / LOOKS_PER_THRESHOLD;
    long lastLook = System.nanoTime();
    while (!closed) {
      long now = System.nanoTime();
      // A look that is late was held up too, say by the garbage collector: no callback's fault.
      boolean idle = lookAtLoop(lastLook, Math.min(now - lastLook, 2 * period));
      lookAtPool();
      lastLook = now;
      // Looking may have used up the permit that closing left.
      if (closed) {
        break;
      }
      if (idle && !pool.anyWaiting()) {
        pulse.sleepWhileIdle();
      } else {
        LockSupport.parkNanos(this, period);
      }
    }
    endStall();
  }

  /** Returns whether the loop has been idle since the last look. */
  private boolean lookAtLoop(long lastLook, long nanos) {
    boolean resting = pulse.isResting();
    long turn = pulse.turns();
    boolean moved = turn != lastTurn;
    lastTurn = turn;
    if (moved || resting) {
      endStall();
      return !moved;
    }
    if (stall == null) {
      stall = new Stall(loop, pulse, turn, threshold, lastLook);
    }
    Finding known = stall.finding();
    if (known == null) {
      report(stall.sample(nanos));
    } else if (follower != null) {
      Finding revised = stall.reconsider(known, nanos);
      if (revised != null) {
        follower.revised(known, revised);
      }
      follower.stillLasting(revised == null ? known : revised, stall.lasted());
    }
    return false;
  }

  private void endStall() {
    if (stall != null) {
      report(stall.end());
      stall = null;
    }
  }

  private void lookAtPool() {
    if (!pool.isStarved()) {
      starvation = null;
    } else if (starvation == null) {
      starvation = pool.finding();
      report(starvation);
    } else if (follower != null) {
      follower.stillLasting(starvation, pool.longestWait());
    }
  }

  private void report(@Nullable Finding finding) {
    if (finding == null) {
      return;
    }
    if (FlightRecorder.isInitialized()) {
      FindingEvent.emit(finding);
    }
    try {
      listener.accept(finding);
    } catch (RuntimeException failure) {
      System.getLogger("dev.gyre.trace")
          .log(System.Logger.Level.WARNING, "A watchdog's listener failed", failure);
    }
  }
}
