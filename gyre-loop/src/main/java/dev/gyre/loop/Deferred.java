package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A promise with the means to settle it, like JavaScript's {@code Promise.withResolvers()}. The
 * first of {@link #resolve}, {@link #reject}, {@link #follow} and a cancellation wins.
 *
 * @param <T> the type of the value
 */
public final class Deferred<T extends @Nullable Object> {
  private final Promise<T> promise;
  private boolean decided;

  /** Its promise cannot be cancelled until {@link #onCancel} says how. */
  public Deferred(EventLoop loop) {
    promise = new Promise<>(loop);
  }

  public Promise<T> promise() {
    return promise;
  }

  public void resolve(T value) {
    if (decide()) {
      promise.fulfil(value);
    }
  }

  public void reject(Throwable reason) {
    requireNonNull(reason);
    if (decide()) {
      promise.reject(reason);
    }
  }

  /** Settles as {@code leader} does, like resolving a JavaScript promise with another. */
  public void follow(Promise<? extends T> leader) {
    promise.loop.core.turn.check();
    if (!decided) {
      promise.adopt(leader);
      decided = true;
    }
  }

  /** Makes the promise cancellable: {@link Promise#cancel} runs {@code stop}, then rejects it. */
  public void onCancel(Runnable stop) {
    Runnable bound = promise.loop.core.forHandles.bind(stop);
    if (!decided) {
      promise.cancelBy(
          () -> {
            bound.run();
            decided = true;
            return true;
          });
    }
  }

  private boolean decide() {
    promise.loop.core.turn.check();
    boolean first = !decided;
    decided = true;
    return first;
  }
}
