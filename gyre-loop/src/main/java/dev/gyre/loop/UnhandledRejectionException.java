package dev.gyre.loop;

/** A promise was rejected and nothing handled it in time. The cause is its reason. */
public final class UnhandledRejectionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnhandledRejectionException(Throwable reason) {
    super("A promise was rejected and nothing handled it: " + reason, reason, true, false);
  }
}
