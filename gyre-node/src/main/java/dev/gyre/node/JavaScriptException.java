package dev.gyre.node;

import dev.gyre.node.link.Thrown;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What JavaScript threw, or rejected a promise with. Its cause is the error's {@code cause}, or the
 * Java exception that the error came of. Its stack trace is JavaScript's.
 */
public final class JavaScriptException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final @Nullable String name;
  private final @Nullable String code;
  private final @Nullable String stack;
  private final transient @Nullable Map<String, Object> properties;

  JavaScriptException(Thrown thrown, Map<String, Object> properties, @Nullable Throwable cause) {
    super(
        thrown.name() == null ? thrown.message() : thrown.name() + ": " + thrown.message(), cause);
    name = thrown.name();
    code = thrown.code();
    stack = thrown.stack();
    this.properties = Collections.unmodifiableMap(properties);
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

  /**
   * The error's own properties, such as {@code path} or {@code status}, converted as for {@code
   * Object}. Functions, getters, nulls and values that are circular or very large are left out.
   */
  public Map<String, Object> properties() {
    return properties == null ? Map.of() : properties;
  }

  /** The error's {@code stack}, as JavaScript wrote it. */
  public Optional<String> stack() {
    return Optional.ofNullable(stack);
  }
}
