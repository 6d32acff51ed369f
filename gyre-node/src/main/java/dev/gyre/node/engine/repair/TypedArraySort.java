package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.builtins.TypedArrayPrototypeBuiltins;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.array.TypedArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferView;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Comparator;

/** As {@link ArraySort}, for typed arrays. V8 sorts these by plain halving and merging. */
final class TypedArraySort extends RepairedBuiltin {
  private final boolean inPlace;

  private TypedArraySort(JSContext language, JSBuiltin builtin, boolean inPlace) {
    super(language, builtin);
    this.inPlace = inPlace;
  }

  static void install(JSRealm realm) {
    JSContext language = realm.getContext();
    new TypedArraySort(language, find(TypedArrayPrototypeBuiltins.BUILTINS, "sort"), true)
        .replaceOriginal(realm);
    new TypedArraySort(language, find(TypedArrayPrototypeBuiltins.BUILTINS, "toSorted"), false)
        .replaceOriginal(realm);
  }

  @Override
  RepairedBuiltin fresh() {
    return new TypedArraySort(getContext(), getBuiltin(), inPlace);
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object compare = argument(frame.getArguments(), 0);
    if (JSArguments.getThisObject(frame.getArguments()) instanceof JSTypedArrayObject list
        && Comparison.isCallable(compare)
        && !JSArrayBufferView.isOutOfBounds(list, getContext())) {
      return sort(list, compare);
    }
    return original().execute(frame);
  }

  @TruffleBoundary
  private Object sort(JSTypedArrayObject list, Object compare) {
    TypedArray type = list.getArrayType();
    Object[] items = new Object[list.getLength()];
    for (int at = 0; at < items.length; at++) {
      items[at] = type.getElement(list, at);
    }
    JSObject result =
        inPlace
            ? list
            : (JSObject)
                JSRuntime.construct(
                    getRealm().getArrayBufferViewConstructor(type.getFactory()),
                    new Object[] {items.length});
    sortInto(items.clone(), items, 0, items.length, new Comparison(compare));
    // The comparator may have shrunk or detached the buffer, and then this stores nothing.
    for (int at = 0; at < items.length; at++) {
      JSObject.set(result, at, items[at]);
    }
    return result;
  }

  /** Both arrays start with the same items in the range, and take turns as the scratch space. */
  private static void sortInto(
      Object[] source, Object[] target, int from, int to, Comparator<Object> order) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sortInto(target, source, from, middle, order);
    sortInto(target, source, middle, to, order);
    int left = from;
    int right = middle;
    for (int at = from; at < to; at++) {
      boolean takesLeft =
          right == to || (left < middle && order.compare(source[left], source[right]) <= 0);
      target[at] = takesLeft ? source[left++] : source[right++];
    }
  }
}
