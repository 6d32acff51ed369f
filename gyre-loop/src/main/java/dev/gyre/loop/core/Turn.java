package dev.gyre.loop.core;

import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;

/** Which thread may use the loop now, and whether the loop is at rest, running or closed. */
public final class Turn {
  /** An async function often hands the turn back sooner than a parked thread would wake. */
  private static final int SPINS = Runtime.getRuntime().availableProcessors() > 1 ? 500 : 0;

  private enum State {
    AT_REST,
    RUNNING,
    CLOSING,
    CLOSED
  }

  private volatile Thread holder = Thread.currentThread();
  private volatile State state = State.AT_REST;

  /** How many threads wait for an async function to hand the turn back. */
  private int lenders;

  public boolean isMine() {
    return holder == Thread.currentThread();
  }

  Thread holder() {
    return holder;
  }

  public void check() {
    if (!isMine()) {
      throw wrongThread();
    }
  }

  /** For scheduling callbacks, which those that run during close may still do. */
  public void checkOpen() {
    check();
    if (state == State.CLOSED) {
      throw closed();
    }
  }

  /** For acquiring resources, which nothing would free once close has begun. */
  void checkAccepting() {
    checkOpen();
    if (state == State.CLOSING) {
      // A callback cannot know that close is what runs it, so this is no failure of its own.
      throw new CancellationException("The event loop is closed");
    }
  }

  boolean isFree() {
    return state == State.AT_REST && lenders == 0;
  }

  boolean isClosing() {
    return state == State.CLOSING || state == State.CLOSED;
  }

  synchronized void beginRun() {
    if (isClosing()) {
      throw closed();
    }
    claim(State.RUNNING, "The loop is already running");
  }

  void endRun() {
    state = State.AT_REST;
  }

  /** Returns false if the loop is closed already. */
  synchronized boolean beginClose() {
    if (isClosing()) {
      return false;
    }
    claim(State.CLOSING, "A running loop cannot be closed: call stop(), and close() after run()");
    return true;
  }

  void endClose() {
    state = State.CLOSED;
  }

  /** Lets {@code borrower} use the loop, and waits until it calls {@link #pass} back. */
  void lend(Thread borrower) {
    lenders++;
    pass(borrower);
    await();
    lenders--;
  }

  void pass(Thread next) {
    holder = next;
    LockSupport.unpark(next);
  }

  void await() {
    for (int spin = 0; spin < SPINS && !isMine(); spin++) {
      Thread.onSpinWait();
    }
    boolean interrupted = false;
    while (!isMine()) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void claim(State next, String ifRunning) {
    if (state == State.RUNNING || lenders > 0) {
      throw new IllegalStateException(ifRunning);
    }
    holder = Thread.currentThread();
    state = next;
  }

  private WrongThreadException wrongThread() {
    return new WrongThreadException(
        "This event loop belongs to %s, not %s. From another thread, use loop.execute(task)."
            .formatted(holder, Thread.currentThread()));
  }

  private static IllegalStateException closed() {
    return new IllegalStateException("The event loop is closed");
  }
}
