package dev.gyre.node;

import dev.gyre.node.link.Call;
import dev.gyre.node.link.CallFailure;
import dev.gyre.node.link.Guest;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call as its caller sees it, in Java's types. A pool chooses its guest only when one is free.
 */
final class Request {
  final CompletableFuture<@Nullable Object> result = new CompletableFuture<>();

  private final Caller caller;
  private final String what;
  private final Shape shape;
  private final Function<Guest, Invocation> invocation;

  /** A function of internal/embedding.js, and its arguments. */
  record Invocation(String function, List<@Nullable Object> arguments) {
    static Invocation of(String function, Object... arguments) {
      return new Invocation(function, Arrays.<@Nullable Object>asList(arguments));
    }
  }

  /** Errors call the result {@code what}. */
  Request(Caller caller, String what, Shape shape, Function<Guest, Invocation> invocation) {
    this.caller = caller;
    this.what = what;
    this.shape = shape;
    this.invocation = invocation;
  }

  /** Null if the result is already known: it was given up, or an argument was refused. */
  @Nullable Call callFor(Guest guest) {
    if (result.isDone()) {
      return null;
    }
    Call call;
    try {
      Invocation made = invocation.apply(guest);
      call = new Call(made.function, made.arguments, caller.types.formOf(shape));
    } catch (RuntimeException refused) {
      result.completeExceptionally(refused);
      return null;
    }
    var _ = call.answer().whenComplete(this::answered);
    var _ = result.whenComplete((_, _) -> call.answer().cancel(false));
    return call;
  }

  /** Not a dependent stage, since cancelling the call's own future is what stops it. */
  @SuppressWarnings("unchecked") // The result is converted to that type.
  <T> CompletableFuture<T> typed() {
    return (CompletableFuture<T>) (CompletableFuture<?>) result;
  }

  private void answered(@Nullable Object value, @Nullable Throwable failure) {
    try {
      if (failure instanceof CallFailure known) {
        result.completeExceptionally(Failures.toJava(caller, known, what));
      } else if (failure == null) {
        result.complete(ToJava.convert(caller, value, shape, what));
      }
    } catch (RuntimeException | LinkageError unfit) {
      result.completeExceptionally(unfit);
    }
  }
}
