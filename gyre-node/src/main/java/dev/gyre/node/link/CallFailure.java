package dev.gyre.node.link;

import org.jspecify.annotations.Nullable;

/** Why a {@link Call} has no value, or why a {@link Guest} has ended. */
public final class CallFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The ways to fail. */
  public enum Kind {
    /** JavaScript threw. */
    THROWN,
    /** A call that could not wait met a promise that is pending. */
    PENDING,
    /** The JavaScript was stopped. */
    STOPPED,
    /** Too many calls are waiting, or this one is too large. */
    REFUSED,
    /** The runtime was closed, or its program ended it. */
    ENDED,
    /** The runtime's process was killed, or crashed. */
    DIED
  }

  public final Kind kind;
  public final transient @Nullable Thrown thrown;

  public CallFailure(Kind kind, String message, @Nullable Thrown thrown) {
    super(message, null, false, false);
    this.kind = kind;
    this.thrown = thrown;
  }

  public CallFailure(Kind kind, String message) {
    this(kind, message, null);
  }

  /** {@code failure} is a fault of Gyre's or of the JVM's, unless it is one of these. */
  public static CallFailure of(Throwable failure) {
    return failure instanceof CallFailure known
        ? known
        : new CallFailure(Kind.STOPPED, "The call failed: " + failure);
  }
}
