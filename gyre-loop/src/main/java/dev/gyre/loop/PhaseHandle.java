package dev.gyre.loop;

import dev.gyre.loop.core.PhaseHooks;

/**
 * Runs a callback once in every iteration, in the order in which the handles were started.
 *
 * @see EventLoop#idle
 * @see EventLoop#prepare
 * @see EventLoop#check
 */
public final class PhaseHandle extends Handle {
  private final Runnable callback;
  private final PhaseHooks phase;

  PhaseHandle(EventLoop loop, PhaseHooks phase, Runnable callback) {
    super(loop);
    this.phase = phase;
    this.callback = callback;
  }

  /** Resumes the callback. If its phase is running now, that is from the next iteration. */
  public PhaseHandle start() {
    checkOpen();
    if (!isActive()) {
      phase.add(registration, callback);
      setActive(true);
    }
    return this;
  }

  /** Suspends the callback until {@link #start}. */
  public void stop() {
    checkThread();
    phase.remove(registration);
    setActive(false);
  }

  @Override
  public PhaseHandle ref() {
    super.ref();
    return this;
  }

  @Override
  public PhaseHandle unref() {
    super.unref();
    return this;
  }

  @Override
  protected void release() {
    stop();
  }
}
