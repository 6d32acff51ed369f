package dev.gyre.node.engine;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses JSON for Java code with the engine's parser, since the JDK has none. */
public final class JsonReader {
  private final JsRealm realm;
  private final JsValue parse;

  /** Create it before the program runs, which could replace {@code JSON.parse}. */
  public JsonReader(JsRealm realm) {
    this.realm = realm;
    parse = realm.evaluate("JSON.parse", "node:internal/json");
  }

  /**
   * Returns ordered maps, lists, strings, numbers, booleans and nulls.
   *
   * @throws IllegalArgumentException if the text is malformed
   */
  public @Nullable Object read(String text) {
    try {
      Object value = parse.call(text).raw();
      return realm.entered(() -> toJava(new Object[] {value})).getFirst();
    } catch (JsThrow malformed) {
      throw new IllegalArgumentException(malformed.value().get("message").toString(), malformed);
    }
  }

  private static List<@Nullable Object> toJava(Object[] values) {
    List<@Nullable Object> list = new ArrayList<>();
    for (Object value : values) {
      list.add(toJava(value));
    }
    return list;
  }

  private static @Nullable Object toJava(Object value) {
    if (JSRuntime.isArray(value)) {
      return toJava(JSAbstractArray.toArray((JSObject) value));
    }
    if (value instanceof JSObject object) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (TruffleString name : JSObject.enumerableOwnNames(object)) {
        members.put(name.toJavaStringUncached(), toJava(JSObject.get(object, name)));
      }
      return members;
    }
    if (value instanceof TruffleString string) {
      return string.toJavaStringUncached();
    }
    return JSRuntime.isNullOrUndefined(value) ? null : value;
  }
}
