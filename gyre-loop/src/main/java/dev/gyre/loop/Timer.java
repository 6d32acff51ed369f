package dev.gyre.loop;

import dev.gyre.loop.core.TimerEntry;
import dev.gyre.loop.core.Timers;
import java.time.Duration;
import java.util.Optional;

/**
 * A timer that can be restarted with any delay. It never fires early. A delay of zero or less is
 * due in the next timers phase, and one too long to count never comes due.
 *
 * @see EventLoop#timer
 */
public final class Timer extends Handle {
  private final TimerEntry timeout;

  Timer(EventLoop loop, Runnable callback) {
    super(loop);
    timeout = new TimerEntry(loop.core, () -> fire(callback), 0, 0);
    timeout.setReferenced(false);
  }

  /** Fires once after {@code delay}, replacing any earlier schedule. */
  public Timer start(Duration delay) {
    return start(delay, Duration.ZERO);
  }

  /** Fires after {@code delay} and then every {@code period}; a zero period means only once. */
  public Timer start(Duration delay, Duration period) {
    checkOpen();
    timeout.reschedule(Timers.nanos(delay), Timers.nanos(period));
    registration.repeats = period.isPositive();
    setActive(true);
    return this;
  }

  /** Cancels the schedule. The timer can be started again. */
  public void stop() {
    checkThread();
    timeout.clear();
    setActive(false);
  }

  /** The time left until the timer fires, by the loop's cached time; empty if it is not armed. */
  public Optional<Duration> dueIn() {
    checkThread();
    return timeout.isArmed()
        ? Optional.of(Duration.ofNanos(timeout.nanosLeft()))
        : Optional.empty();
  }

  @Override
  public Timer ref() {
    super.ref();
    return this;
  }

  @Override
  public Timer unref() {
    super.unref();
    return this;
  }

  @Override
  public String toString() {
    return "Timer[" + (isActive() ? timeout.schedule() : "stopped") + "]";
  }

  @Override
  protected void release() {
    stop();
  }

  private void fire(Runnable callback) {
    setActive(registration.repeats);
    callback.run();
  }
}
