package dev.gyre.loop.observe;

/** Why the loop runs a piece of code. */
public enum CallbackKind {
  /** A guest's main script, or its exit listeners. */
  MAIN,
  TIMER,
  IMMEDIATE,
  /** A handle's operation has completed. */
  IO,
  /** A pool job has completed. */
  POOL,
  PENDING,
  /** An idle, prepare or check handle. */
  PHASE_HANDLE,
  CLOSE,
  POSTED,
  /** One of several messages or receipts that the enclosing callback hands out. */
  DELIVERY,
  TICK,
  /** One of Java's promise jobs. */
  PROMISE_JOB,
  /** All the promise jobs that a guest has, if any: its engine does not say. */
  GUEST_JOBS;

  /** Whether it belongs to the drain after a callback, which the loop cannot get past. */
  public boolean isMicrotask() {
    return this == TICK || this == PROMISE_JOB || this == GUEST_JOBS;
  }
}
