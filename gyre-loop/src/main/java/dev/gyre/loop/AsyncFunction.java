package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.core.Coroutine;
import dev.gyre.loop.core.Failures;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The body of {@link EventLoop#async}, and the promise that it settles. */
final class AsyncFunction<T extends @Nullable Object> extends Coroutine {
  final Promise<T> result;
  private final Callable<? extends T> body;

  AsyncFunction(EventLoop loop, Callable<? extends T> body) {
    super(loop.core);
    this.body = requireNonNull(body);
    result = new Promise<>(loop);
  }

  @Override
  protected void body() {
    try {
      result.fulfil(body.call());
    } catch (Throwable thrown) {
      result.reject(isAbandoned() ? Failures.loopClosed() : thrown);
    }
  }

  @Override
  protected boolean waitsFor(Coroutine other) {
    return result.dependsOn(((AsyncFunction<?>) other).result);
  }
}
