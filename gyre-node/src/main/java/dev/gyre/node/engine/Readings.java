package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes the content out of JavaScript values, for giving to Java programs. */
public final class Readings {
  private Readings() {}

  public static boolean isAbsent(JsValue value) {
    return JSRuntime.isNullOrUndefined(value.raw());
  }

  public static boolean isUndefined(JsValue value) {
    return Undefined.instance.equals(value.raw());
  }

  public static boolean isObject(JsValue value) {
    return JSRuntime.isObject(value.raw());
  }

  /** A Boolean, String, Double or BigInteger; or null for any other value. */
  public static @Nullable Object primitive(JsValue value) {
    Object raw = value.raw();
    if (raw instanceof Boolean) {
      return raw;
    }
    if (raw instanceof BigInt big) {
      return big.bigIntegerValue();
    }
    if (Strings.isTString(raw)) {
      return JSRuntime.toJavaString(raw);
    }
    return JSRuntime.isNumber(raw) ? (Object) JSRuntime.doubleValue((Number) raw) : null;
  }

  /** Of a Date. */
  public static double epochMillis(JsValue date) {
    return ((JSDateObject) date.raw()).getTimeMillis();
  }

  /** Of a typed array, DataView or ArrayBuffer, not copied. */
  public static ByteBuffer bytes(JsValue memory) {
    Object[] frame = JSArguments.createOneArg(Undefined.instance, Undefined.instance, memory.raw());
    return new Arguments(memory.realm(), frame).bytes(0);
  }

  /** Of an array. */
  public static List<JsValue> elements(JsValue array) {
    JsRealm realm = array.realm();
    int length = array.get("length").asInt();
    return realm.entered(
        () ->
            IntStream.range(0, length)
                .mapToObj(i -> new JsValue(realm, JSObject.get((JSDynamicObject) array.raw(), i)))
                .toList());
  }

  /** What an {@link Opaque} holds, or null if the value is none. */
  public static @Nullable Object opaque(JsValue value) {
    return Opaque.unwrap(value.raw());
  }
}
