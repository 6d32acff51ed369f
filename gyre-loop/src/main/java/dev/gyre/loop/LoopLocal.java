package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.core.Locals;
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

  /** The value for the running callback or pool work, if it has one. */
  @SuppressWarnings("unchecked") // Only call() stores under this key.
  public Optional<T> get() {
    if (!loop.core.locals.isInPoolWork()) {
      loop.core.turn.check();
    }
    return Optional.ofNullable((T) loop.core.locals.get(this));
  }

  /** Runs {@code body} now, with {@code value} for it and for all that it schedules. */
  public void run(T value, Runnable body) {
    loop.core.locals.runWith(with(value), body);
  }

  /** As {@link #run}, returning the body's result. */
  public <R extends @Nullable Object> R call(T value, Supplier<R> body) {
    Locals.Values previous = loop.core.locals.swap(with(value));
    try {
      return body.get();
    } finally {
      loop.core.locals.swap(previous);
    }
  }

  private Locals.Values with(T value) {
    loop.core.turn.check();
    return loop.core.locals.with(this, requireNonNull(value));
  }
}
