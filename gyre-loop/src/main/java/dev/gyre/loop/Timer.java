package dev.gyre.loop;

import java.time.Duration;
import java.util.Optional;

/**
 * A timer that can be restarted with any delay. It never fires early. A delay of zero or less is
 * due in the next timers phase, and one too long to count never comes due.
 *
 * @see EventLoop#timer
 */
public final class Timer extends Handle {
  private final Timeout timeout;

  Timer(EventLoop loop, Runnable callback) {
    super(loop);
    timeout = new Timeout(loop, () -> fire(callback), 0, 0).unref();
  }

  /** Fires once after {@code delay}, replacing any earlier schedule. */
  public Timer start(Duration delay) {
    return start(delay, Duration.ZERO);
  }

  /** Fires after {@code delay} and then every {@code period}; a zero period means only once. */
  public Timer start(Duration delay, Duration period) {
    checkOpen();
    timeout.reschedule(Timers.nanos(delay), Timers.nanos(period));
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
        ? Optional.of(Duration.ofNanos(Math.max(0, timeout.deadline - loop().timers.now())))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return "Timer[" + (isActive() ? timeout.schedule() : "stopped") + "]";
  }

  boolean repeats() {
    return timeout.period > 0;
  }

  @Override
  protected void release() {
    stop();
  }

  private void fire(Runnable callback) {
    setActive(timeout.period > 0);
    callback.run();
  }
}
