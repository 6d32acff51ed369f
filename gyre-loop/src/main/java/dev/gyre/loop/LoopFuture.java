package dev.gyre.loop;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The future of a promise, or one derived from it. Waiting for it never stops the promise's loop.
 */
final class LoopFuture<T extends @Nullable Object> extends CompletableFuture<T> {
  private final EventLoop loop;

  /** The future that only the loop can complete. */
  private final CompletableFuture<?> origin;

  LoopFuture(EventLoop loop, @Nullable CompletableFuture<?> origin) {
    this.loop = loop;
    this.origin = origin != null ? origin : this;
  }

  @Override
  public <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
    return new LoopFuture<>(loop, origin);
  }

  @Override
  public T join() {
    if (needsTheLoop()) {
      ending().await();
    }
    return super.join();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    if (needsTheLoop()) {
      ending().await();
    }
    return super.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (timeout <= 0 || !needsTheLoop()) {
      return super.get(timeout, unit);
    }
    ending().timeout(Duration.ofNanos(unit.toNanos(timeout))).recover(_ -> false).await();
    return super.get(0, unit);
  }

  private boolean needsTheLoop() {
    if (isDone() || origin.isDone() || !loop.core.turn.isMine()) {
      return false;
    }
    if (loop.core.coroutines.anyRunning()) {
      return true;
    }
    if (loop.core.turn.isInCallback()) {
      throw new IllegalStateException(
          "Deadlock: only the loop can complete this future, so a callback cannot wait for it. Use then(), or await() inside loop.async(...).");
    }
    // The loop is at rest, and another thread may be about to run it.
    return false;
  }

  private Promise<Boolean> ending() {
    return Promise.from(loop, handle((_, _) -> true));
  }
}
