package dev.gyre.node;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.node.link.Call;
import dev.gyre.node.link.CallFailure;
import dev.gyre.node.link.Guest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Makes the calls of one runtime or pool, under its timeout and with its converters. */
final class Caller {
  final Types types;

  private final @Nullable Duration timeout;

  Caller(Types types, @Nullable Duration timeout) {
    this.types = types;
    this.timeout = timeout;
  }

  static Route to(Guest guest) {
    return new Route.Direct(guest, guest.started());
  }

  <T extends @Nullable Object> CompletableFuture<T> submit(Route route, Request request) {
    limit(route, request.result);
    route.send(request);
    return request.typed();
  }

  /** The guest's own thread cannot wait, unless it is in an async function. */
  @Nullable Object await(Route route, Request request) {
    Guest guest = route.here();
    if (guest != null && guest.canRunNow()) {
      limit(route, request.result);
      Call call = request.callFor(guest);
      if (call != null) {
        guest.runNow(call);
      }
    } else {
      var _ = submit(route, request);
      EventLoop loop = guest == null ? null : guest.awaitingLoop();
      if (loop != null) {
        Promise.from(loop, request.result.handle((_, _) -> true)).await();
      }
    }
    return outcome(request.result);
  }

  /** Waits, and throws the exception with which the future has failed. */
  static <T extends @Nullable Object> T outcome(CompletableFuture<T> result) {
    try {
      return result.get();
    } catch (ExecutionException failed) {
      throw switch (failed.getCause()) {
        case RuntimeException unchecked -> unchecked;
        case TimeoutException late -> new CallTimeoutException(late);
        case null, default -> new CompletionException(failed.getCause());
      };
    } catch (InterruptedException interrupted) {
      result.cancel(false);
      Thread.currentThread().interrupt();
      throw new CompletionException(interrupted);
    }
  }

  /** Waits until the guest has started, and says whether it compiles JavaScript. */
  boolean awaitStart(Guest guest) {
    try {
      return outcome(guest.started().copy());
    } catch (CallFailure failure) {
      throw Failures.toJava(this, failure, "The runtime");
    }
  }

  private void limit(Route route, CompletableFuture<?> result) {
    if (timeout == null) {
      return;
    }
    Duration time = timeout;
    CompletableFuture<Boolean> due = new CompletableFuture<>();
    // On a thread of its own, since the caller's stages run there and the JDK's timer is shared.
    var _ =
        due.thenRunAsync(
            () ->
                result.completeExceptionally(
                    new TimeoutException(
                        "JavaScript gave no result within " + time.toMillis() + " ms")),
            Thread::startVirtualThread);
    var _ = result.whenComplete((_, _) -> due.cancel(false));
    var _ =
        route
            .opened()
            .thenRun(
                () -> {
                  var _ = due.completeOnTimeout(true, NANOSECONDS.convert(time), NANOSECONDS);
                });
  }
}
