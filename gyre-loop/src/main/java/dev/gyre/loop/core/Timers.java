package dev.gyre.loop.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Phase;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cached time and the timers phase. Times are nanoseconds since the loop was created. */
public final class Timers {
  private final Core core;
  private final Backend clock;
  private final Dispatcher dispatcher;
  private final Liveness liveness;
  private final Observation observation;
  private final TimerHeap heap = new TimerHeap();
  private final long origin;
  private long now;
  private long started;
  private @Nullable TimerEntry runningInterval;

  Timers(Core core) {
    this.core = core;
    clock = core.backend;
    dispatcher = core.dispatcher;
    liveness = core.liveness;
    observation = core.observation;
    origin = clock.nanoTime();
  }

  /** Node's rule for setTimeout and setInterval. */
  public static long nodeDelay(long millis) {
    return MILLISECONDS.toNanos(millis < 1 || millis > Integer.MAX_VALUE ? 1 : millis);
  }

  public static long nanos(Duration duration) {
    return Math.max(0, NANOSECONDS.convert(duration));
  }

  /** Rounded up, so that a timer is not early by a fraction of a millisecond. */
  public static long millis(Duration duration) {
    return Math.ceilDiv(nanos(duration), 1_000_000);
  }

  /** An armed timeout whose delay saturates, where setTimeout's would become 1 ms. */
  public TimerEntry after(Duration delay, Runnable callback) {
    return new TimerEntry(core, callback, nanos(delay), 0).arm();
  }

  public long now() {
    return now;
  }

  /** What {@link #now} would be if it were updated. Safe from any thread. */
  long elapsed() {
    return clock.nanoTime() - origin;
  }

  long updateTime() {
    now = elapsed();
    return now;
  }

  /** Reads the clock afresh: counted from the cached time, a timer would fire early. */
  void arm(TimerEntry timeout) {
    armFrom(updateTime(), timeout.delay, timeout);
    // Node queues timers of one delay in order, and puts an interval back after its callback.
    TimerEntry interval = runningInterval;
    if (interval != null && interval.isArmed() && interval.period == timeout.delay) {
      armFrom(now, interval.period, interval);
    }
  }

  void disarm(TimerEntry timeout) {
    if (timeout.isArmed()) {
      heap.remove(timeout);
      liveness.holds -= timeout.referenced ? 1 : 0;
      heap.tidy();
    }
  }

  void clearAll() {
    for (TimerEntry next = heap.peek(); next != null; next = heap.peek()) {
      next.clear();
    }
  }

  List<TimerEntry> referenced() {
    return heap.stream()
        .filter(TimerEntry::hasRef)
        .sorted(Comparator.comparingLong(timeout -> timeout.startOrder))
        .toList();
  }

  long untilNext() {
    updateTime();
    TimerEntry next = heap.peek();
    return next == null ? Backend.FOREVER : Math.max(0, next.deadline - now);
  }

  /** Timers started during the phase wait for the next one, however short their delay. */
  void runDue() {
    heap.trim();
    long phaseTime = updateTime();
    long startedBefore = started;
    TimerEntry first = heap.peek();
    if (first != null && first.deadline <= phaseTime) {
      observation.phaseStarted(Phase.TIMERS);
    }
    for (TimerEntry next = first;
        next != null && next.deadline <= phaseTime && next.startOrder < startedBefore;
        next = heap.peek()) {
      disarm(next);
      observation.timerDue(origin + next.deadline);
      if (next.period > 0) {
        // Before the callback, so that its duration does not stretch the period.
        armFrom(updateTime(), next.period, next);
      }
      dispatcher.invoke(
          CallbackKind.TIMER,
          next.cause,
          next,
          next.isInterval ? asRunningInterval(next) : next.callback);
    }
  }

  private Runnable asRunningInterval(TimerEntry interval) {
    return () -> {
      runningInterval = interval;
      try {
        interval.callback.run();
      } finally {
        runningInterval = null;
      }
    };
  }

  private void armFrom(long start, long delay, TimerEntry timeout) {
    disarm(timeout);
    timeout.deadline = delay > Long.MAX_VALUE - start ? Long.MAX_VALUE : start + delay;
    timeout.startOrder = started++;
    heap.add(timeout);
    liveness.holds += timeout.referenced ? 1 : 0;
  }
}
