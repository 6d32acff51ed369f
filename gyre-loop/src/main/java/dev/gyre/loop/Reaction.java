package dev.gyre.loop;

import dev.gyre.loop.core.Coroutine;
import dev.gyre.loop.core.Job;
import dev.gyre.loop.core.Locals;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A handler that waits on a promise, and the job that it becomes when the promise settles. */
abstract sealed class Reaction<T extends @Nullable Object> extends Job {
  /** Settles {@code next} from a value or a reason. */
  @FunctionalInterface
  interface Step<I extends @Nullable Object, R extends @Nullable Object> {
    void take(I input, Promise<R> next);
  }

  /** The reaction added to the same promise after this one; after the last, the first. */
  @Nullable Reaction<T> sibling;

  private final Promise<T> source;

  Reaction(Promise<T> source) {
    this(source, source.loop.core.locals.capture());
  }

  Reaction(Promise<T> source, Locals.@Nullable Values locals) {
    super(locals);
    this.source = source;
  }

  abstract void react(Promise<T> settled);

  @Override
  protected final void perform() {
    react(source);
  }

  /** A link in a chain: its result or exception settles the next promise. */
  static final class Chained<T extends @Nullable Object, R extends @Nullable Object>
      extends Reaction<T> {
    private final Promise<R> next;
    private final Step<? super T, R> onValue;
    private final Step<? super Throwable, R> onReason;

    Chained(
        Promise<T> source,
        Promise<R> next,
        Step<? super T, R> onValue,
        Step<? super Throwable, R> onReason) {
      super(source);
      this.next = next;
      this.onValue = onValue;
      this.onReason = onReason;
    }

    @Override
    void react(Promise<T> settled) {
      try {
        if (settled.isRejected()) {
          onReason.take(settled.reason(), next);
        } else {
          onValue.take(settled.value(), next);
        }
      } catch (Throwable thrown) {
        next.reject(thrown);
      }
    }
  }

  /** A link that has no result. It is common enough to save it the object of a {@link Step}. */
  static final class Accepting<T extends @Nullable Object> extends Reaction<T> {
    private final Promise<@Nullable Void> next;
    private final Consumer<? super T> action;

    Accepting(Promise<T> source, Promise<@Nullable Void> next, Consumer<? super T> action) {
      super(source);
      this.next = next;
      this.action = action;
    }

    @Override
    void react(Promise<T> settled) {
      if (settled.isRejected()) {
        next.reject(settled.reason());
        return;
      }
      try {
        action.accept(settled.value());
        next.fulfil(null);
      } catch (Throwable thrown) {
        next.reject(thrown);
      }
    }
  }

  /** An await. The function has its own locals. */
  static final class Resuming<T extends @Nullable Object> extends Reaction<T> {
    private final Coroutine function;

    Resuming(Promise<T> source, Coroutine function) {
      super(source, null);
      this.function = function;
    }

    @Override
    void react(Promise<T> settled) {
      function.resume(settled);
    }
  }

  /** The end of a chain. */
  static final class Observing<T extends @Nullable Object> extends Reaction<T> {
    private final Consumer<? super T> onValue;
    private final Consumer<? super Throwable> onReason;

    Observing(
        Promise<T> source, Consumer<? super T> onValue, Consumer<? super Throwable> onReason) {
      super(source);
      this.onValue = onValue;
      this.onReason = onReason;
    }

    @Override
    void react(Promise<T> settled) {
      if (settled.isRejected()) {
        onReason.accept(settled.reason());
      } else {
        onValue.accept(settled.value());
      }
    }
  }
}
