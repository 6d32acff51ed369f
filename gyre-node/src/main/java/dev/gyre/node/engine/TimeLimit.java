package dev.gyre.node.engine;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Stops JavaScript that runs too long, without running its catch or finally blocks. */
public final class TimeLimit {
  private static final Duration PATIENCE = Duration.ofMillis(20);

  private final Expired expired = new Expired();
  private final Thread runner = Thread.currentThread();
  private volatile boolean running = true;

  private TimeLimit() {}

  /** For a {@link NativeFunction} to call. Empty if the time ran out. Limits may nest. */
  @SuppressWarnings("ReferenceEquality") // An outer limit's exception must pass through.
  public static <T> Optional<T> run(JsRealm realm, Duration time, Supplier<T> action) {
    TimeLimit limit = new TimeLimit();
    CompletableFuture<Boolean> late = new CompletableFuture<>();
    Future<?> _ =
        late.completeOnTimeout(true, time.toMillis(), TimeUnit.MILLISECONDS)
            .thenRunAsync(() -> limit.stop(realm), Thread::startVirtualThread);
    try {
      return Optional.of(interruptibly(realm, action));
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

  /** An abandoned match throws, and no safepoint need lie between there and here. */
  private static <T> T interruptibly(JsRealm realm, Supplier<T> action) {
    try {
      return action.get();
    } catch (AbstractTruffleException thrown) {
      realm.pollInterruption();
      throw thrown;
    }
  }

  private void stop(JsRealm realm) {
    StopRequest request =
        StopRequest.submit(
            realm.raw(),
            runner,
            () -> {
              if (running) {
                throw expired;
              }
            });
    while (running && request.isWaiting()) {
      LockSupport.parkNanos(PATIENCE.toNanos());
      if (request.isHeldUpByPattern() && running) {
        request.abandonPattern();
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
