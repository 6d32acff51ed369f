package dev.gyre.loop.backend;

import org.jspecify.annotations.Nullable;

/** Blocking work for the pool. It fails with EAGAIN if the queue is full, or with ECANCELED. */
public final class Work extends Operation {
  public final WorkKind kind;

  /** Null for the pool that the back end was opened with. */
  public @Nullable PoolSpec pool;

  /** Runs on a pool thread, and must not throw. */
  public final Runnable body;

  /** Which thread runs it, from 0 across all pools. The back end sets it before the body runs. */
  public int thread;

  public Work(WorkKind kind, Runnable body, Runnable completion) {
    super(completion);
    this.kind = kind;
    this.body = body;
  }
}
