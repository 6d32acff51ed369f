package dev.gyre.loop.core;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The values of every loop local for the running callback. A callback scheduled while there are
 * none is stored as it is, so programs that use no locals pay nothing.
 */
public final class Locals {
  /** An immutable list with each key at most once. */
  public record Values(Locals owner, Object key, Object value, @Nullable Values rest) {}

  /** Takes the running thread's context from outside Gyre. */
  @FunctionalInterface
  public interface Carrier {
    Context capture();

    default Carrier and(Carrier next) {
      return () -> {
        Context outer = capture();
        Context inner = next.capture();
        return () -> {
          Runnable undoOuter = outer.install();
          Runnable undoInner = inner.install();
          return () -> {
            undoInner.run();
            undoOuter.run();
          };
        };
      };
    }
  }

  /** A context that has been taken. Installing it on a thread returns what undoes that. */
  @FunctionalInterface
  public interface Context {
    Runnable install();
  }

  private record PoolWork(Locals owner, @Nullable Values values) {}

  /** The key of a {@link Context}, which only ever heads a captured list. */
  private static final Object CARRIED = new Object();

  private static final ScopedValue<PoolWork> POOL_WORK = ScopedValue.newInstance();

  private final @Nullable Carrier carrier;
  private @Nullable Values current;

  public Locals(@Nullable Carrier carrier) {
    this.carrier = carrier;
  }

  /** What code that is handed to the loop now is to run with. */
  public @Nullable Values capture() {
    return carrier == null ? current : new Values(this, CARRIED, carrier.capture(), current);
  }

  public @Nullable Values current() {
    return current;
  }

  public @Nullable Values swap(@Nullable Values next) {
    Values previous = current;
    current = next;
    return previous;
  }

  /** Whether the caller is pool work of this loop's. */
  public boolean isInPoolWork() {
    return POOL_WORK.isBound() && POOL_WORK.get().owner.equals(this);
  }

  @SuppressWarnings("ReferenceEquality") // A key stands for itself.
  public @Nullable Object get(Object key) {
    for (Values at = isInPoolWork() ? POOL_WORK.get().values : current; at != null; at = at.rest) {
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
    Values captured = capture();
    return captured == null ? callback : () -> runWith(captured, callback);
  }

  public <T extends @Nullable Object> Consumer<T> bind(Consumer<T> callback) {
    requireNonNull(callback, "callback");
    Values captured = capture();
    return captured == null ? callback : value -> runWith(captured, () -> callback.accept(value));
  }

  /** For work that runs on a pool's thread. */
  <T extends @Nullable Object> Callable<T> bindForPool(Callable<? extends T> work) {
    Values captured = capture();
    return () -> {
      Runnable undo =
          carrier == null ? () -> {} : ((Context) requireNonNull(captured).value).install();
      try {
        return ScopedValue.where(POOL_WORK, new PoolWork(this, captured)).call(work::call);
      } finally {
        undo.run();
      }
    };
  }

  @SuppressWarnings("ReferenceEquality") // As in get.
  public void runWith(Values values, Runnable callback) {
    Runnable undo = values.key == CARRIED ? ((Context) values.value).install() : null;
    Values previous = swap(undo == null ? values : values.rest);
    try {
      callback.run();
    } finally {
      current = previous;
      if (undo != null) {
        undo.run();
      }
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
