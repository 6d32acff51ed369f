package dev.gyre.node.engine;

import com.oracle.truffle.api.ThreadLocalAction;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Stops JavaScript that runs too long, without running its catch or finally blocks. */
public final class TimeLimit {
  private final Expired expired = new Expired();

  /** Only the thread that runs the JavaScript touches it. */
  private boolean running = true;

  private TimeLimit() {}

  /** For a {@link NativeFunction} to call. Empty if the time ran out. Limits may nest. */
  @SuppressWarnings("ReferenceEquality") // An outer limit's exception must pass through.
  public static <T> Optional<T> run(JsRealm realm, Duration time, Supplier<T> action) {
    TimeLimit limit = new TimeLimit();
    Thread[] runner = {Thread.currentThread()};
    CompletableFuture<Boolean> late = new CompletableFuture<>();
    Future<?> _ =
        late.completeOnTimeout(true, time.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(
                () -> {
                  Future<?> _ = realm.raw().getEnv().submitThreadLocal(runner, limit.new Stop());
                });
    try {
      return Optional.of(action.get());
    } catch (Expired stopped) {
      if (stopped != limit.expired) {
        throw stopped;
      }
      return Optional.empty();
    } finally {
      limit.running = false;
      late.cancel(false);
    }
  }

  private final class Stop extends ThreadLocalAction {
    Stop() {
      super(/* hasSideEffects= */ true, /* synchronous= */ false);
    }

    @Override
    protected void perform(Access access) {
      if (running) {
        throw expired;
      }
    }
  }

  /** No exception of the engine's, so JavaScript cannot catch it. */
  private static final class Expired extends Error {
    private static final long serialVersionUID = 1;

    Expired() {
      super(null, null, false, false);
    }
  }
}
