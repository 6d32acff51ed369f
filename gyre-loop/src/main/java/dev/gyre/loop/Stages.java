package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.core.Failures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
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
    waiting.onClose(() -> result.reject(Failures.loopClosed()));
    result.onCancel(
        () -> {
          waiting.close();
          cancel(stage);
        });
    loop.core.backend.follow(
        stage,
        loop.core.forHandles::post,
        (value, failure) -> {
          waiting.close();
          if (failure == null) {
            result.resolve(value);
          } else {
            result.reject(unwrap(failure));
          }
        });
    return result.promise();
  }

  static <T extends @Nullable Object> CompletableFuture<T> toFuture(Promise<T> promise) {
    EventLoop loop = promise.loop;
    loop.core.turn.checkOpen();
    CompletableFuture<T> future = new LoopFuture<>(loop, null);
    loop.core.coroutines.promisedFutures++;
    // Without this, a thread that joins the future would outwait the loop for ever.
    Runnable abandon = () -> future.completeExceptionally(Failures.loopClosed());
    loop.core.forHandles.atClose(abandon);
    promise.observe(
        value -> {
          loop.core.coroutines.promisedFutures--;
          loop.core.forHandles.notAtClose(abandon);
          future.complete(value);
        },
        reason -> {
          loop.core.coroutines.promisedFutures--;
          loop.core.forHandles.notAtClose(abandon);
          future.completeExceptionally(reason);
        });
    future.whenComplete(
        (_, _) -> {
          if (future.isCancelled()) {
            loop.core.forHandles.post(promise::cancelIfUnshared);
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

  static Throwable unwrap(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }
}
