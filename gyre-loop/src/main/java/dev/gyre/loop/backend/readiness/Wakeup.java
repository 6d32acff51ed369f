package dev.gyre.loop.backend.readiness;

import java.util.concurrent.atomic.AtomicInteger;

/** Wakes the loop, and pays for a system call only if it sleeps. */
public final class Wakeup {
  private static final int AWAKE = 0;
  private static final int SLEEPING = 1;
  private static final int CALLED = 2;

  private final AtomicInteger state = new AtomicInteger(AWAKE);
  private final Runnable interruptSleep;
  private boolean closed;

  public Wakeup(Runnable interruptSleep) {
    this.interruptSleep = interruptSleep;
  }

  /** For any thread, after it has published what the loop is to see. */
  public void call() {
    if (state.getAndSet(CALLED) == SLEEPING) {
      // Under the lock: once closed, the descriptor's number may be someone else's.
      synchronized (this) {
        if (!closed) {
          interruptSleep.run();
        }
      }
    }
  }

  /** Whether a call has come since the loop last woke. */
  boolean isCalled() {
    return state.get() == CALLED;
  }

  /** Returns false if a call has come since the loop last woke. */
  public boolean maySleep() {
    return state.compareAndSet(AWAKE, SLEEPING);
  }

  /** For the loop, before it looks at what other threads have published. */
  public void woke() {
    if (state.get() != AWAKE) {
      state.set(AWAKE);
    }
  }

  public synchronized void close() {
    closed = true;
  }
}
