package dev.gyre.node.engine;

/** A value thrown by JavaScript, on its way through Java. JavaScript catches the same value. */
public final class JsThrow extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient JsValue value;

  public JsThrow(JsValue value) {
    super(null, null, false, false);
    this.value = value;
  }

  public JsValue value() {
    return value;
  }

  @Override
  public String getMessage() {
    // Whoever logs this may do so after the realm has gone.
    return value.realm().isClosed() ? "Thrown by JavaScript that has ended" : value.toString();
  }
}
