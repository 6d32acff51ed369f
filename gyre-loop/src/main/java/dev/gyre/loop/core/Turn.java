package dev.gyre.loop.core;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/** Which thread may use the loop now, and whether the loop is at rest, running or closed. */
public final class Turn {
  private static final AtomicReferenceFieldUpdater<Turn, Thread> HOLDER =
      AtomicReferenceFieldUpdater.newUpdater(Turn.class, Thread.class, "holder");

  private enum State {
    AT_REST,
    RUNNING,
    CLOSING,
    CLOSED
  }

  private volatile Thread holder = Thread.currentThread();
  private volatile Thread owner = holder;
  private volatile State state = State.AT_REST;

  /** How many threads wait for an async function to hand the turn back. */
  private int lenders;

  public boolean isMine() {
    return holder == Thread.currentThread();
  }

  Thread holder() {
    return holder;
  }

  /** The thread that made the loop or last ran it, which lends the turn to async functions. */
  public Thread owner() {
    return owner;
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

  /** Whether the loop is running or closing on the calling thread. */
  public boolean isInCallback() {
    return state != State.AT_REST && isMine();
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

  void beginLending() {
    lenders++;
  }

  /** No fence is needed, as whoever may use the loop next runs on this thread or is handed it. */
  void pass(Thread next) {
    HOLDER.lazySet(this, next);
  }

  void endLending() {
    pass(Thread.currentThread());
    lenders--;
  }

  private void claim(State next, String ifRunning) {
    if (state == State.RUNNING || lenders > 0) {
      throw new IllegalStateException(ifRunning);
    }
    owner = Thread.currentThread();
    pass(owner);
    state = next;
  }

  private WrongThreadException wrongThread() {
    return new WrongThreadException(
        "This event loop belongs to %s, not %s. From another thread, use loop.execute(task)."
            .formatted(owner, Thread.currentThread()));
  }

  private static IllegalStateException closed() {
    return new IllegalStateException("The event loop is closed");
  }
}
