package dev.gyre.node;

/**
 * A call to a runtime that was closed, or that ended by {@code process.exit} or an uncaught error.
 */
public final class RuntimeEndedException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  RuntimeEndedException(String message) {
    super(message);
  }
}
