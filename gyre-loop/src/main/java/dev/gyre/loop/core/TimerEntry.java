package dev.gyre.loop.core;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import org.jspecify.annotations.Nullable;

/** One callback's place in the timer heap. Times are in nanoseconds. */
public final class TimerEntry {
  static final int NOT_IN_HEAP = -1;

  final Runnable callback;

  /** Made by setInterval. A timer handle is given its period later, and is none. */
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

  private final Core core;

  /** It is not armed yet. A period of 0 means once. */
  public TimerEntry(Core core, Runnable callback, long delay, long period) {
    this.core = core;
    this.callback = callback;
    this.isInterval = period > 0;
    this.delay = delay;
    this.period = period;
  }

  /** Cancels it for good. */
  public void clear() {
    core.turn.check();
    core.timers.disarm(this);
    cleared = true;
  }

  /** Counts the delay from now, unless it was cleared. */
  public TimerEntry arm() {
    core.turn.check();
    if (!cleared) {
      cause = core.observation.cause(CallbackKind.TIMER);
      core.timers.arm(this);
    }
    return this;
  }

  public void reschedule(long delay, long period) {
    this.delay = delay;
    this.period = period;
    cleared = false;
    arm();
  }

  public void setReferenced(boolean referenced) {
    core.turn.check();
    if (isArmed() && referenced != this.referenced) {
      core.liveness.adjust(referenced ? 1 : -1);
    }
    this.referenced = referenced;
  }

  public boolean hasRef() {
    return referenced;
  }

  public boolean isArmed() {
    return heapIndex != NOT_IN_HEAP;
  }

  /** By the loop's cached time. */
  public long nanosLeft() {
    return Math.max(0, deadline - core.timers.now());
  }

  public String schedule() {
    return (period > 0 ? "every " : "after ")
        + NANOSECONDS.toMillis(period > 0 ? period : delay)
        + " ms";
  }

  @Override
  public String toString() {
    return (isInterval ? "Interval[" : "Timeout[") + schedule() + "]";
  }
}
