package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The values of every {@link LoopLocal} for the running callback. A callback scheduled while there
 * are none is stored as it is, so programs that use no locals pay nothing.
 */
final class Locals {
  /** An immutable list with each key at most once. */
  record Values(LoopLocal<?> key, Object value, @Nullable Values rest) {
    static @Nullable Values without(@Nullable Values values, LoopLocal<?> key) {
      if (values == null) {
        return null;
      }
      return values.key == key
          ? values.rest
          : new Values(values.key, values.value, without(values.rest, key));
    }
  }

  private @Nullable Values current;

  @Nullable Values current() {
    return current;
  }

  @Nullable Values swap(@Nullable Values next) {
    Values previous = current;
    current = next;
    return previous;
  }

  Runnable bind(Runnable callback) {
    requireNonNull(callback, "callback");
    Values captured = current;
    return captured == null ? callback : () -> runWith(captured, callback);
  }

  <T extends @Nullable Object> Consumer<T> bind(Consumer<T> callback) {
    requireNonNull(callback, "callback");
    Values captured = current;
    return captured == null ? callback : value -> runWith(captured, () -> callback.accept(value));
  }

  void runWith(Values values, Runnable callback) {
    Values previous = swap(values);
    try {
      callback.run();
    } finally {
      current = previous;
    }
  }
}
