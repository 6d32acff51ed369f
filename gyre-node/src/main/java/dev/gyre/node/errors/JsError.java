package dev.gyre.node.errors;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes a JavaScript error, for a {@link NativeFunction} to throw or to pass as a value. */
public final class JsError extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The constructor of the error. */
  public enum Type {
    ERROR,
    TYPE_ERROR,
    RANGE_ERROR,
    SYNTAX_ERROR
  }

  public final Type type;
  public final transient Map<String, Object> properties = new LinkedHashMap<>();

  private boolean showsCode;

  public JsError(Type type, String message) {
    super(message, null, false, false);
    this.type = type;
  }

  public static JsError error(String code, String message) {
    return new JsError(Type.ERROR, message).with("code", code);
  }

  public static JsError typeError(String code, String message) {
    return new JsError(Type.TYPE_ERROR, message).with("code", code);
  }

  public static JsError rangeError(String code, String message) {
    return new JsError(Type.RANGE_ERROR, message).with("code", code);
  }

  /** Has the stack and {@code toString} name the code, as those of Node's own JavaScript do. */
  public JsError showingCode() {
    showsCode = true;
    return this;
  }

  public boolean showsCode() {
    return showsCode;
  }

  /** Adds an enumerable property, unless {@code value} is null. */
  public JsError with(String name, @Nullable Object value) {
    if (value != null) {
      properties.put(name, value);
    }
    return this;
  }
}
