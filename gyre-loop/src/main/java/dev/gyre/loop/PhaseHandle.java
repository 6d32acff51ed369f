package dev.gyre.loop;

/**
 * Runs a callback once in every iteration, in the order in which the handles were started.
 *
 * @see EventLoop#idle
 * @see EventLoop#prepare
 * @see EventLoop#check
 */
public final class PhaseHandle extends Handle {
  final Runnable callback;
  private final PhaseHandles phase;

  PhaseHandle(EventLoop loop, PhaseHandles phase, Runnable callback) {
    super(loop);
    this.phase = phase;
    this.callback = callback;
  }

  /** Resumes the callback. If its phase is running now, that is from the next iteration. */
  public PhaseHandle start() {
    checkOpen();
    if (!isActive()) {
      phase.add(this);
      setActive(true);
    }
    return this;
  }

  /** Suspends the callback until {@link #start}. */
  public void stop() {
    checkThread();
    phase.remove(this);
    setActive(false);
  }

  @Override
  protected void release() {
    stop();
  }
}
