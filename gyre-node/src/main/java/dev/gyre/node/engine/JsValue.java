package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import org.jspecify.annotations.Nullable;

/** Any JavaScript value, held by Java. Two are equal if they hold the very same object. */
public final class JsValue {
  private final JsRealm realm;
  private final Object raw;
  private final @Nullable AsyncContext context;

  JsValue(JsRealm realm, Object raw) {
    this(realm, raw, null);
  }

  JsValue(JsRealm realm, Object raw, @Nullable AsyncContext context) {
    this.context = context;
    this.realm = realm;
    this.raw = raw;
  }

  /**
   * Calls this value, which must be an ordinary or bound function and not a proxy.
   *
   * @throws JsThrow if it throws
   */
  public JsValue call(@Nullable Object... arguments) {
    if (context == null) {
      return realm.call(raw, arguments);
    }
    JSAgent agent = realm.raw().getAgent();
    AsyncContext outer = agent.asyncContextSwap(context);
    try {
      return realm.call(raw, arguments);
    } finally {
      agent.asyncContextSwap(outer);
    }
  }

  /** This value, with the asynchronous context that {@code other} came with. */
  public JsValue inContextOf(JsValue other) {
    return new JsValue(realm, raw, other.context);
  }

  /** Another value of this one's realm. */
  JsValue sibling(Object other) {
    return new JsValue(realm, other);
  }

  /** Reads a property of this value, which must be an object. */
  public JsValue get(String name) {
    return realm.entered(
        () ->
            new JsValue(realm, JSObject.get((JSDynamicObject) raw, Strings.fromJavaString(name))));
  }

  public boolean isTruthy() {
    return JSRuntime.toBoolean(raw);
  }

  /** Converts as {@code value | 0} does. */
  public int asInt() {
    return realm.entered(() -> JSRuntime.toInt32(raw));
  }

  Object raw() {
    return raw;
  }

  JsRealm realm() {
    return realm;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Identity is what JavaScript compares objects by.
  public boolean equals(@Nullable Object other) {
    return other instanceof JsValue value && value.raw == raw;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(raw);
  }

  /** Describes the value without running any of the program's code. */
  @Override
  public String toString() {
    return realm.entered(() -> JSRuntime.safeToString(raw).toJavaStringUncached());
  }
}
