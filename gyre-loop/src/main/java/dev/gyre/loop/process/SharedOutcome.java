package dev.gyre.loop.process;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;

/** An outcome that nobody has to ask for: its failure is unhandled only for those who did. */
final class SharedOutcome<T> {
  private final Deferred<T> outcome;

  SharedOutcome(EventLoop loop) {
    outcome = new Deferred<>(loop);
    var _ = outcome.promise().then(_ -> true, _ -> false);
  }

  Promise<T> promise() {
    return outcome.promise().then(value -> value);
  }

  void resolve(T value) {
    outcome.resolve(value);
  }

  void reject(Throwable reason) {
    outcome.reject(reason);
  }
}
