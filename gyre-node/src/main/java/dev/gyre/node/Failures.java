package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.link.CallFailure;
import dev.gyre.node.link.JavaFailure;
import dev.gyre.node.link.Thrown;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;

/** The exceptions that users get for a guest's failures. */
final class Failures {
  private Failures() {}

  /** {@code what} names the value that was asked for. */
  static RuntimeException toJava(Caller caller, CallFailure failure, String what) {
    String message = requireNonNull(failure.getMessage());
    return switch (failure.kind) {
      case THROWN -> toJava(caller, requireNonNull(failure.thrown));
      case PENDING ->
          new IllegalStateException(
              what
                  + " is not there yet, and the loop's thread cannot wait: ask for a CompletableFuture");
      case STOPPED -> new CancellationException(message);
      case REFUSED -> new RejectedExecutionException(message);
      case ENDED, DIED ->
          new RuntimeEndedException(
              message, failure.thrown == null ? null : toJava(caller, failure.thrown));
    };
  }

  private static JavaScriptException toJava(Caller caller, Thrown thrown) {
    Throwable cause =
        switch (thrown.cause()) {
          case Thrown earlier -> toJava(caller, earlier);
          case JavaFailure.Token token -> (Throwable) token.content();
          case null, default -> null;
        };
    return new JavaScriptException(thrown, ToJava.whatFits(caller, thrown.properties()), cause);
  }
}
