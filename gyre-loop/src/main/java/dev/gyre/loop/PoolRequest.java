package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.backend.Work;
import dev.gyre.loop.backend.WorkKind;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One job on the pool, and the promise of its outcome. It keeps the loop alive while in flight. */
final class PoolRequest<T extends @Nullable Object> {
  private final EventLoop loop;
  private final Callable<? extends T> body;
  private final Promise<T> promise;
  private final Work work;

  // Written on a pool thread; the back end's hand-over makes them visible to the loop.
  private @Nullable T result;
  private @Nullable Throwable thrown;

  PoolRequest(EventLoop loop, WorkKind kind, Callable<? extends T> body) {
    this.loop = loop;
    this.body = requireNonNull(body);
    promise = new Promise<>(loop);
    work = new Work(kind, this::runOnPool, this::complete);
  }

  Promise<T> submit() {
    loop.liveness.adjust(1);
    promise.cancelBy(this::withdraw);
    loop.backend.submit(work);
    return promise;
  }

  private void runOnPool() {
    try {
      result = body.call();
    } catch (Throwable failure) {
      thrown = failure;
    }
  }

  private boolean withdraw() {
    boolean withdrawn = loop.backend.cancel(work);
    loop.liveness.adjust(withdrawn ? -1 : 0);
    return withdrawn;
  }

  private void complete() {
    loop.liveness.adjust(-1);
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
