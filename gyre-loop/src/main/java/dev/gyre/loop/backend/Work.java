package dev.gyre.loop.backend;

/** Blocking work for the pool. It fails with EAGAIN if the queue is full, or with ECANCELED. */
public final class Work extends Operation {
  public final WorkKind kind;

  /** Runs on a pool thread, and must not throw. */
  public final Runnable body;

  /** Which of the pool's threads runs it, from 0. The back end sets it before the body runs. */
  public int thread;

  public Work(WorkKind kind, Runnable body, Runnable completion) {
    super(completion);
    this.kind = kind;
    this.body = body;
  }
}
