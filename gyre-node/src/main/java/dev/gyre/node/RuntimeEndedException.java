package dev.gyre.node;

import org.jspecify.annotations.Nullable;

/**
 * A call to a runtime that was closed, that ran out of memory, whose process died, or that ended by
 * {@code process.exit} or an uncaught error. Such an error is the cause.
 */
public final class RuntimeEndedException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  RuntimeEndedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
