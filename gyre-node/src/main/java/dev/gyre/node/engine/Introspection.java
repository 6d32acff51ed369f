package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSArgumentsObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSAsyncGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSCollectionIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSModuleNamespaceObject;
import com.oracle.truffle.js.runtime.builtins.JSNonProxy;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSSharedArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSSymbolObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakMapObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakSetObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import java.util.ArrayList;
import java.util.List;

/** Looks inside values without running any of the program's code. */
public final class Introspection {
  private Introspection() {}

  /** What the value is, whatever its prototype claims. "Other" covers primitives too. */
  public static String kindOf(JsValue value) {
    return switch (value.raw()) {
      case JSOrdinaryObject _ -> "Other";
      case JSFunctionObject function -> kindOf(function.getFunctionData());
      case JSArrayBufferObject memory ->
          JSSharedArrayBuffer.isJSSharedArrayBuffer(memory) ? "SharedArrayBuffer" : "ArrayBuffer";
      case JSProxyObject _ -> "Proxy";
      case JSArrayObject _ -> "Array";
      case JSArgumentsObject _ -> "Arguments";
      case JSTypedArrayObject _ -> "TypedArray";
      case JSDataViewObject _ -> "DataView";
      case JSErrorObject _ -> "Error";
      case JSPromiseObject _ -> "Promise";
      case JSMapObject _ -> "Map";
      case JSSetObject _ -> "Set";
      case JSMapIteratorObject _ -> "MapIterator";
      case JSSetIteratorObject _ -> "SetIterator";
      case JSWeakMapObject _ -> "WeakMap";
      case JSWeakSetObject _ -> "WeakSet";
      case JSDateObject _ -> "Date";
      case JSRegExpObject _ -> "RegExp";
      case JSGeneratorObject _ -> "Generator";
      case JSAsyncGeneratorObject _ -> "Generator";
      case JSModuleNamespaceObject _ -> "Module";
      case JSNumberObject _ -> "Number";
      case JSStringObject _ -> "String";
      case JSBooleanObject _ -> "Boolean";
      case JSBigIntObject _ -> "BigInt";
      case JSSymbolObject _ -> "Symbol";
      default -> "Other";
    };
  }

  /** The own keys of an array, typed array or String object, without listing its elements. */
  public static List<JsValue> namedKeys(JsValue value) {
    return JSNonProxy.ordinaryOwnPropertyKeys((JSDynamicObject) value.raw()).stream()
        .filter(key -> !JSRuntime.isArrayIndex(key))
        .map(key -> new JsValue(value.realm(), key))
        .toList();
  }

  /**
   * The hidden state of a value: a promise's state and result, a proxy's target and handler, or the
   * mode of a Map or Set iterator and its remaining pairs. For other values it is empty.
   */
  public static List<Object> internals(JsValue value) {
    JsRealm realm = value.realm();
    return switch (value.raw()) {
      case JSPromiseObject promise when JSPromise.isPending(promise) -> List.of("pending");
      case JSPromiseObject promise ->
          List.of(
              JSPromise.isRejected(promise) ? "rejected" : "fulfilled",
              new JsValue(realm, promise.getPromiseResult()));
      case JSProxyObject proxy when JSRuntime.isNullOrUndefined(proxy.getProxyHandler()) ->
          List.of();
      case JSProxyObject proxy ->
          List.of(
              new JsValue(realm, proxy.getProxyTarget()),
              new JsValue(realm, proxy.getProxyHandler()));
      case JSCollectionIteratorObject iterator -> List.of(modeOf(iterator), pairs(realm, iterator));
      default -> List.of();
    };
  }

  private static String kindOf(JSFunctionData function) {
    if (function.isClassConstructor()) {
      return "Class";
    }
    if (function.isBound()) {
      return "Function";
    }
    return (function.isAsync() ? "Async" : "")
        + (function.isGenerator() ? "GeneratorFunction" : "Function");
  }

  private static String modeOf(JSCollectionIteratorObject iterator) {
    return switch (iterator.getIterationKind()) {
      case JSRuntime.ITERATION_KIND_KEY -> "keys";
      case JSRuntime.ITERATION_KIND_VALUE -> "values";
      default -> "entries";
    };
  }

  private static List<List<JsValue>> pairs(JsRealm realm, JSCollectionIteratorObject iterator) {
    List<List<JsValue>> pairs = new ArrayList<>();
    if (JSRuntime.isNullOrUndefined(iterator.getIteratedObject())) {
      return pairs;
    }
    JSHashMap.Cursor cursor = iterator.getNextIndex().copy();
    while (cursor.advance()) {
      Object key = cursor.getKey();
      Object value = iterator instanceof JSSetIteratorObject ? key : cursor.getValue();
      pairs.add(List.of(new JsValue(realm, key), new JsValue(realm, value)));
    }
    return pairs;
  }
}
