package dev.gyre.node.engine;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import org.jspecify.annotations.Nullable;

/** A Java object that JavaScript can hold and hand back, but not look into. */
public record Opaque(Object content) {
  private static final HiddenKey CONTENT = new HiddenKey("content");

  /** An ordinary, empty object. A foreign one would not be === to itself. */
  Object wrap(JSContext language) {
    JSDynamicObject holder = JSOrdinary.createWithNullPrototype(language);
    JSObjectUtil.putHiddenProperty(holder, CONTENT, content);
    return holder;
  }

  static @Nullable Object unwrap(Object value) {
    return value instanceof JSDynamicObject holder
        ? JSObjectUtil.getHiddenProperty(holder, CONTENT)
        : null;
  }
}
