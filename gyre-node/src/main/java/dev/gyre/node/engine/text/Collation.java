package dev.gyre.node.engine.text;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.intl.JSCollator;
import com.oracle.truffle.js.runtime.builtins.intl.JSCollatorObject;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the collators of {@code localeCompare}. The engine builds one for each comparison. */
final class Collation implements Overlay.Body {
  private static final int KEPT = 16;

  /** By the locale and the values of the options. */
  private final Map<Object, JSCollatorObject> collators = new HashMap<>();

  private Collation() {}

  static void install(JSRealm realm) {
    Overlay.install(realm.getStringPrototype(), "localeCompare", new Collation());
  }

  @Override
  public Object run(Overlay.Call call) {
    Object order =
        call.self() instanceof TruffleString one && call.argument(0) instanceof TruffleString other
            ? compare(call.realm(), one, other, call.argument(1), call.argument(2))
            : null;
    return order != null ? order : call.proceed();
  }

  @TruffleBoundary
  private @Nullable Integer compare(
      JSRealm realm, TruffleString one, TruffleString other, Object locale, Object options) {
    Object key = keyOf(locale, options);
    if (key == null) {
      return null;
    }
    JSCollatorObject collator = collators.get(key);
    if (collator == null) {
      Object[] arguments = {locale, options};
      collator = (JSCollatorObject) JSFunction.construct(realm.getCollatorConstructor(), arguments);
      if (collators.size() == KEPT) {
        collators.clear();
      }
      collators.put(key, collator);
    }
    return JSCollator.compare(collator, Strings.toJavaString(one), Strings.toJavaString(other));
  }

  /** Null if reading them could run code, or give another answer next time. */
  private static @Nullable Object keyOf(Object locale, Object options) {
    if (JSRuntime.isObject(locale)) {
      return null;
    }
    if (Undefined.instance.equals(options)) {
      return locale;
    }
    if (!(options instanceof JSOrdinaryObject plain)
        || !plain.getPrototypeOf().equals(JSRealm.get(null).getObjectPrototype())) {
      return null;
    }
    List<Object> key = new ArrayList<>(List.of(locale));
    for (Object name : plain.ownPropertyKeys()) {
      PropertyDescriptor option = plain.getOwnProperty(name);
      if (option.isAccessorDescriptor() || JSRuntime.isObject(option.getValue())) {
        return null;
      }
      key.add(name);
      key.add(option.getValue());
    }
    return key;
  }
}
