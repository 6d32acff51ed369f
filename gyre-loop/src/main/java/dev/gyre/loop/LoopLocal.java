package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value, such as a request id, that follows callbacks, promise handlers and awaits, like Node's
 * {@code AsyncLocalStorage}. A callback sees the value that held when it was handed to the loop.
 *
 * {@snippet :
 * LoopLocal<String> requestId = new LoopLocal<>(loop);
 * requestId.run("r-17", () -> loop.setTimeout(() -> log(requestId.get().orElseThrow()), 10));
 * }
 *
 * @param <T> the type of the value
 */
public final class LoopLocal<T> {
  private final EventLoop loop;

  public LoopLocal(EventLoop loop) {
    this.loop = requireNonNull(loop);
  }

  /** The value for the running callback, if it has one. */
  @SuppressWarnings("unchecked") // Only call() stores under this key.
  public Optional<T> get() {
    loop.turn.check();
    for (Locals.Values at = loop.locals.current(); at != null; at = at.rest()) {
      if (at.key() == this) {
        return Optional.of((T) at.value());
      }
    }
    return Optional.empty();
  }

  /** Runs {@code body} now, with {@code value} for it and for all that it schedules. */
  public void run(T value, Runnable body) {
    loop.locals.runWith(with(value), body);
  }

  /** As {@link #run}, returning the body's result. */
  public <R extends @Nullable Object> R call(T value, Supplier<R> body) {
    Locals.Values previous = loop.locals.swap(with(value));
    try {
      return body.get();
    } finally {
      loop.locals.swap(previous);
    }
  }

  private Locals.Values with(T value) {
    loop.turn.check();
    Locals.Values others = Locals.Values.without(loop.locals.current(), this);
    return new Locals.Values(this, requireNonNull(value), others);
  }
}
