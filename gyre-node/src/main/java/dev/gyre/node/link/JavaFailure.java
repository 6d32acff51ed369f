package dev.gyre.node.link;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CompletionException;

/** What a host's method threw. JavaScript gets the message, and a token that it cannot open. */
public final class JavaFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Holds the exception, so that it can be the cause if the error comes back. */
  public record Token(Object content) {}

  public final transient Token token;

  public JavaFailure(String message, Token token) {
    super(message, null, false, false);
    this.token = token;
  }

  public static JavaFailure of(Throwable thrown) {
    Throwable reason =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    return reason instanceof JavaFailure known
        ? known
        : new JavaFailure(
            requireNonNullElse(reason.getMessage(), reason.toString()), new Token(reason));
  }
}
