package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.backend.Work;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.PoolJob;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One job on the pool, and the promise of its outcome. It keeps the loop alive while in flight. */
final class PoolRequest<T extends @Nullable Object> implements PoolJob, Runnable {
  private final EventLoop loop;
  private final String call;
  private final @Nullable Object target;
  private final @Nullable Cause cause;

  /** Those attached at submission, who hear all of the job's events. */
  private final @Nullable LoopObserver observer;

  private final Callable<? extends T> body;
  private final Promise<T> promise;
  private final Work work;

  // Written on a pool thread; the back end's hand-over makes them visible to the loop.
  private @Nullable T result;
  private @Nullable Throwable thrown;

  PoolRequest(
      EventLoop loop,
      WorkKind kind,
      String call,
      @Nullable Object target,
      Callable<? extends T> body) {
    this.loop = loop;
    this.body = requireNonNull(body);
    this.call = call;
    this.target = target;
    cause = loop.observation.cause(CallbackKind.POOL);
    observer = loop.observation.observer;
    promise = new Promise<>(loop);
    work = new Work(kind, this::runOnPool, this);
  }

  Promise<T> submit() {
    loop.liveness.submitted(this);
    promise.cancelBy(this::withdraw);
    if (observer != null) {
      observer.jobSubmitted(this);
    }
    loop.backend.submit(work);
    return promise;
  }

  @Override
  public WorkKind kind() {
    return work.kind;
  }

  @Override
  public @Nullable Cause cause() {
    return cause;
  }

  @Override
  public String toString() {
    return target == null ? call : call + " " + target;
  }

  private void runOnPool() {
    if (observer != null) {
      observer.jobStarted(this, work.thread);
    }
    try {
      result = body.call();
    } catch (Throwable failure) {
      thrown = failure;
    }
    if (observer != null) {
      observer.jobEnded(this, work.thread);
    }
  }

  private boolean withdraw() {
    boolean withdrawn = loop.backend.cancel(work);
    if (withdrawn) {
      finish(false);
    }
    return withdrawn;
  }

  private void finish(boolean hasRun) {
    loop.liveness.finished(this);
    if (!hasRun && observer != null) {
      observer.jobDropped(this);
    }
  }

  /** The completion, on the loop. */
  @Override
  public void run() {
    finish(work.error == null);
    Throwable failure = thrown != null ? thrown : work.error;
    if (failure instanceof InterruptedException && loop.turn.isClosing()) {
      promise.reject(Shutdown.cancellation());
    } else if (failure != null) {
      promise.reject(failure);
    } else {
      promise.fulfil(result);
    }
  }
}
