package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Converts between promises and the JDK's completion stages. */
@SuppressWarnings("FutureReturnValueIgnored") // The handlers given to whenComplete cannot fail.
final class Stages {
  private Stages() {}

  static <T extends @Nullable Object> Promise<T> toPromise(
      EventLoop loop, CompletionStage<? extends T> stage) {
    requireNonNull(stage);
    Handle waiting = loop.keepAlive();
    Deferred<T> result = new Deferred<>(loop);
    waiting.onClose(() -> result.reject(Shutdown.cancellation()));
    result.onCancel(
        () -> {
          waiting.close();
          cancel(stage);
        });
    stage.whenComplete(
        (value, failure) ->
            postUnlessClosed(
                loop,
                () -> {
                  waiting.close();
                  if (failure == null) {
                    result.resolve(value);
                  } else {
                    result.reject(unwrap(failure));
                  }
                }));
    return result.promise();
  }

  static <T extends @Nullable Object> CompletableFuture<T> toFuture(Promise<T> promise) {
    EventLoop loop = promise.loop;
    loop.turn.checkOpen();
    CompletableFuture<T> future = new CompletableFuture<>();
    // Without this, a thread that joins the future would outwait the loop for ever.
    Runnable abandon = () -> future.completeExceptionally(Shutdown.cancellation());
    loop.services.own(abandon);
    promise.observe(
        value -> {
          loop.services.disown(abandon);
          future.complete(value);
        },
        reason -> {
          loop.services.disown(abandon);
          future.completeExceptionally(reason);
        });
    future.whenComplete(
        (_, _) -> {
          if (future.isCancelled()) {
            postUnlessClosed(loop, promise::cancelIfUnshared);
          }
        });
    return future;
  }

  private static void cancel(CompletionStage<?> stage) {
    try {
      if (stage instanceof Future<?> future) {
        future.cancel(false);
      }
    } catch (UnsupportedOperationException _) {
      // The JDK's minimal stages are Futures by type only.
    }
  }

  private static void postUnlessClosed(EventLoop loop, Runnable task) {
    try {
      loop.inbox.postBeyondLimit(task);
    } catch (RejectedExecutionException _) {
      // Closing the loop has settled both sides already.
    }
  }

  private static Throwable unwrap(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }
}
