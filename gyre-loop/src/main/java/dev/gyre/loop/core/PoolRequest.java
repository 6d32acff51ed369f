package dev.gyre.loop.core;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.backend.Work;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.PoolJob;
import dev.gyre.loop.spi.NamedWork;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One job on the pool. It keeps the loop alive while in flight. */
public abstract class PoolRequest<T extends @Nullable Object> implements PoolJob, Runnable {
  private final Core core;
  private final String call;
  private final @Nullable Object target;
  private final @Nullable Cause cause;

  /** Those attached at submission, who hear all of the job's events. */
  private final @Nullable LoopObserver observer;

  private final Callable<? extends T> body;
  private final Work work;

  // Written on a pool thread; the back end's hand-over makes them visible to the loop.
  private @Nullable T result;
  private @Nullable Throwable thrown;

  @SuppressWarnings("this-escape") // Nothing runs the work before it is submitted.
  protected PoolRequest(Core core, @Nullable PoolSpec pool, Callable<? extends T> body) {
    core.turn.checkAccepting();
    this.core = core;
    this.body = pool == null ? body : core.locals.bindForPool(requireNonNull(body));
    NamedWork<?> named =
        body instanceof NamedWork<?> own
            ? own
            : new NamedWork<>(WorkKind.USER, "queueWork", null, body);
    call = named.name();
    target = named.target();
    cause = core.observation.cause(CallbackKind.POOL);
    observer = core.observation.observer;
    work = new Work(named.kind(), this::runOnPool, this);
    work.pool = pool;
  }

  /** On the loop, unless it was withdrawn. */
  protected abstract void succeeded(@Nullable T value);

  protected abstract void failed(Throwable reason);

  public void submit() {
    core.liveness.submitted(this);
    if (observer != null) {
      observer.jobSubmitted(this);
    }
    core.backend.submit(work);
  }

  @Override
  public WorkKind kind() {
    return work.kind;
  }

  @Override
  public String pool() {
    return work.pool == null ? PoolSpec.SHARED_NAME : work.pool.name();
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

  /** False if it has begun. */
  public boolean withdraw() {
    boolean withdrawn = core.backend.cancel(work);
    if (withdrawn) {
      finish(false);
    }
    return withdrawn;
  }

  private void finish(boolean hasRun) {
    core.liveness.finished(this);
    if (!hasRun && observer != null) {
      observer.jobDropped(this);
    }
  }

  /** The completion, on the loop. */
  @Override
  public void run() {
    finish(work.error == null);
    Throwable failure = thrown != null ? thrown : work.error;
    if (failure instanceof InterruptedException && core.turn.isClosing()) {
      failed(Failures.loopClosed());
    } else if (failure != null) {
      failed(failure);
    } else {
      succeeded(result);
    }
  }
}
