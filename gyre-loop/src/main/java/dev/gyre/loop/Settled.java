package dev.gyre.loop;

import org.jspecify.annotations.Nullable;

/**
 * How a promise ended.
 *
 * @param <T> the type of its value
 * @see Promise#allSettled
 */
public sealed interface Settled<T extends @Nullable Object> {
  /** It was fulfilled with {@code value}. */
  record Fulfilled<T extends @Nullable Object>(T value) implements Settled<T> {}

  /** It was rejected with {@code reason}. */
  record Rejected<T extends @Nullable Object>(Throwable reason) implements Settled<T> {}
}
