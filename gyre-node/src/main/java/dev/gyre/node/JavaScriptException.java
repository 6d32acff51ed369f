package dev.gyre.node;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What JavaScript threw, or rejected a promise with. If that came of a Java exception, that is the
 * cause. Its stack trace is JavaScript's.
 */
public final class JavaScriptException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final @Nullable String name;
  private final @Nullable String code;
  private final @Nullable String stack;

  JavaScriptException(
      @Nullable String name,
      String message,
      @Nullable String code,
      @Nullable String stack,
      @Nullable Throwable cause) {
    super(name == null ? message : name + ": " + message, cause);
    this.name = name;
    this.code = code;
    this.stack = stack;
    if (stack != null) {
      setStackTrace(StackText.frames(stack));
    }
  }

  /** Such as {@code TypeError}. Empty if what was thrown is no error. */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** Such as {@code ENOENT} or {@code ERR_ACCESS_DENIED}. */
  public Optional<String> code() {
    return Optional.ofNullable(code);
  }

  /** The error's {@code stack}, as JavaScript wrote it. */
  public Optional<String> stack() {
    return Optional.ofNullable(stack);
  }
}
