package dev.gyre.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What {@code setTimeout} and {@code setInterval} return. Unlike a handle it needs no closing. */
public final class Timeout {
  static final int NOT_IN_HEAP = -1;

  final Runnable callback;

  /** Made by setInterval. A repeating {@link Timer} is given its period later, and is none. */
  final boolean isInterval;

  long delay;
  long period;
  long deadline;
  long startOrder;
  int heapIndex = NOT_IN_HEAP;
  boolean referenced = true;
  boolean cleared;

  /** Its latest start or refresh. */
  @Nullable Cause cause;

  private final EventLoop loop;

  Timeout(EventLoop loop, Runnable callback, long delayNanos, long periodNanos) {
    this.loop = loop;
    this.callback = callback;
    this.isInterval = periodNanos > 0;
    this.delay = delayNanos;
    this.period = periodNanos;
  }

  /** An armed timeout whose delay saturates, where setTimeout's would become 1 ms. */
  static Timeout after(EventLoop loop, Duration delay, Runnable callback) {
    return new Timeout(loop, callback, Timers.nanos(delay), 0).refresh();
  }

  /** Cancels the timeout for good. */
  public void clear() {
    loop.turn.check();
    loop.timers.disarm(this);
    cleared = true;
  }

  /** Counts the delay from now again, even if the timeout has fired, but not if it was cleared. */
  public Timeout refresh() {
    loop.turn.check();
    if (!cleared) {
      cause = loop.observation.cause(CallbackKind.TIMER);
      loop.timers.arm(this);
    }
    return this;
  }

  /** Lets the timeout keep the loop alive again, as it does at first. */
  public Timeout ref() {
    return setReferenced(true);
  }

  /** Lets the loop end without waiting for this timeout. */
  public Timeout unref() {
    return setReferenced(false);
  }

  public boolean hasRef() {
    return referenced;
  }

  @Override
  public String toString() {
    return (isInterval ? "Interval[" : "Timeout[") + schedule() + "]";
  }

  String schedule() {
    return (period > 0 ? "every " : "after ")
        + NANOSECONDS.toMillis(period > 0 ? period : delay)
        + " ms";
  }

  boolean isArmed() {
    return heapIndex != NOT_IN_HEAP;
  }

  void reschedule(long delayNanos, long periodNanos) {
    delay = delayNanos;
    period = periodNanos;
    cleared = false;
    refresh();
  }

  private Timeout setReferenced(boolean referenced) {
    loop.turn.check();
    if (isArmed() && referenced != this.referenced) {
      loop.liveness.adjust(referenced ? 1 : -1);
    }
    this.referenced = referenced;
    return this;
  }
}
