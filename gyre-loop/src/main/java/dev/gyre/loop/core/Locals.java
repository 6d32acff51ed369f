package dev.gyre.loop.core;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The values of every loop local for the running callback. A callback scheduled while there are
 * none is stored as it is, so programs that use no locals pay nothing.
 */
public final class Locals {
  /** An immutable list with each key at most once. */
  public record Values(Locals owner, Object key, Object value, @Nullable Values rest) {}

  private @Nullable Values current;

  public @Nullable Values current() {
    return current;
  }

  public @Nullable Values swap(@Nullable Values next) {
    Values previous = current;
    current = next;
    return previous;
  }

  @SuppressWarnings("ReferenceEquality") // A key stands for itself.
  public @Nullable Object get(Object key) {
    for (Values at = current; at != null; at = at.rest) {
      if (at.key == key) {
        return at.value;
      }
    }
    return null;
  }

  /** The current values, with this one added or replaced. */
  public Values with(Object key, Object value) {
    return new Values(this, key, value, without(current, key));
  }

  public Runnable bind(Runnable callback) {
    requireNonNull(callback, "callback");
    Values captured = current;
    return captured == null ? callback : () -> runWith(captured, callback);
  }

  public <T extends @Nullable Object> Consumer<T> bind(Consumer<T> callback) {
    requireNonNull(callback, "callback");
    Values captured = current;
    return captured == null ? callback : value -> runWith(captured, () -> callback.accept(value));
  }

  public void runWith(Values values, Runnable callback) {
    Values previous = swap(values);
    try {
      callback.run();
    } finally {
      current = previous;
    }
  }

  @SuppressWarnings("ReferenceEquality") // As in get.
  private @Nullable Values without(@Nullable Values values, Object key) {
    if (values == null) {
      return null;
    }
    return values.key == key
        ? values.rest
        : new Values(this, values.key, values.value, without(values.rest, key));
  }
}
