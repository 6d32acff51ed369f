package dev.gyre.node;

import dev.gyre.node.engine.JsThrow;
import dev.gyre.node.engine.NativeFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call from Java into JavaScript, and its result. */
final class Call {
  /** Converts the arguments and calls {@link #run}, on the loop's thread. */
  interface Start {
    void on(Call call);
  }

  final CompletableFuture<@Nullable Object> result = new CompletableFuture<>();

  /** Whether JavaScript has been entered for it, and whether JavaScript has answered. */
  volatile boolean started;

  volatile boolean answered;

  private final Session session;
  private final String what;
  private final Shape shape;
  private final boolean cannotWait;

  Call(Session session, String what, Shape shape, boolean cannotWait) {
    this.session = session;
    this.what = what;
    this.shape = shape;
    this.cannotWait = cannotWait;
  }

  /** Runs one of the bridge's functions that end by telling how they went. */
  void run(String function, @Nullable Object... arguments) {
    NativeFunction fulfil = a -> answer(() -> ToJava.convert(session, a.value(0), shape, what));
    NativeFunction reject =
        a ->
            answer(
                () -> {
                  throw session.bridge().toException(a.value(0));
                });
    List<@Nullable Object> all = new ArrayList<>(Arrays.asList(arguments));
    all.addAll(List.of(cannotWait, fulfil, reject));
    session.bridge().call(function, all.toArray());
  }

  boolean fail(RuntimeException reason) {
    noteAnswer();
    return result.completeExceptionally(
        reason instanceof JsThrow thrown ? session.bridge().toException(thrown.value()) : reason);
  }

  private boolean answer(Supplier<@Nullable Object> outcome) {
    Object value;
    try {
      value = outcome.get();
    } catch (RuntimeException reason) {
      return fail(reason);
    }
    noteAnswer();
    return result.complete(value);
  }

  /** An answer that comes after the caller has given up does not count. */
  private void noteAnswer() {
    if (!result.isDone()) {
      answered = true;
    }
  }
}
