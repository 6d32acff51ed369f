package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.builtins.ArrayPrototypeBuiltins;
import com.oracle.truffle.js.nodes.access.ReadElementNode;
import com.oracle.truffle.js.nodes.access.WriteElementNode;
import com.oracle.truffle.js.nodes.array.JSArrayFirstElementIndexNode;
import com.oracle.truffle.js.nodes.array.JSArrayNextElementIndexNode;
import com.oracle.truffle.js.nodes.array.JSGetLengthNode;
import com.oracle.truffle.js.nodes.control.DeletePropertyNode;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSConfig;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.Arrays;

/**
 * {@code sort} and {@code toSorted} with a comparator. The engine uses the JDK's sort, which gives
 * up on a comparator that never answers "equal", and then it returns the array half sorted.
 */
final class ArraySort extends RepairedBuiltin {
  private final boolean inPlace;

  @Child private JSGetLengthNode length = JSGetLengthNode.create(getContext());

  @Child
  private JSArrayFirstElementIndexNode first = JSArrayFirstElementIndexNode.create(getContext());

  @Child
  private JSArrayNextElementIndexNode next = JSArrayNextElementIndexNode.create(getContext());

  @Child private ReadElementNode read = ReadElementNode.create(getContext());
  @Child private WriteElementNode write = WriteElementNode.create(getContext(), true);
  @Child private DeletePropertyNode delete = DeletePropertyNode.create(true);

  private ArraySort(JSContext language, JSBuiltin builtin, boolean inPlace) {
    super(language, builtin);
    this.inPlace = inPlace;
  }

  static void install(JSRealm realm) {
    JSContext language = realm.getContext();
    new ArraySort(language, find(ArrayPrototypeBuiltins.BUILTINS, "sort"), true)
        .replaceOriginal(realm);
    new ArraySort(language, find(ArrayPrototypeBuiltins.BUILTINS, "toSorted"), false)
        .replaceOriginal(realm);
  }

  @Override
  RepairedBuiltin fresh() {
    return new ArraySort(getContext(), getBuiltin(), inPlace);
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object compare = argument(frame.getArguments(), 0);
    if (!(JSArguments.getThisObject(frame.getArguments()) instanceof JSObject list)
        || !Comparison.isCallable(compare)) {
      return original().execute(frame);
    }
    long count = length.executeLong(list);
    return inPlace ? sortInPlace(list, count, compare) : sortedCopy(list, count, compare);
  }

  /** Holes go to the end, and stay holes. */
  private Object sortInPlace(JSObject list, long count, Object compare) {
    if (count < 2) {
      return list;
    }
    Object[] items = new Object[(int) Math.min(count, 1 << 16)];
    int present = 0;
    for (long at = first.executeLong(list, count);
        at < count;
        at = next.executeLong(list, at, count)) {
      if (present == items.length) {
        items = Arrays.copyOf(items, (int) Math.min(count, 2L * present));
      }
      items[present++] = read.executeWithTargetAndIndex(list, at);
    }
    sortWithUndefinedLast(items, present, compare);
    for (int at = 0; at < present; at++) {
      write.executeWithTargetAndIndexAndValue(list, at, items[at]);
    }
    if (present < count) {
      for (long at = present; at < count; at = next.executeLong(list, at, count)) {
        delete.executeEvaluated(list, JSRuntime.longToIntOrDouble(at));
      }
    }
    return list;
  }

  private Object sortedCopy(JSObject list, long count, Object compare) {
    if (count > JSConfig.SOFT_MAX_ARRAY_LENGTH) {
      throw Errors.createRangeErrorInvalidArrayLength(this);
    }
    Object[] items = new Object[(int) count];
    for (int at = 0; at < items.length; at++) {
      items[at] = read.executeWithTargetAndIndex(list, at);
    }
    sortWithUndefinedLast(items, items.length, compare);
    return JSArray.createZeroBasedObjectArray(getContext(), getRealm(), items);
  }

  @SuppressWarnings("ReferenceEquality") // There is one undefined.
  private static void sortWithUndefinedLast(Object[] items, int count, Object compare) {
    int defined = 0;
    for (int at = 0; at < count; at++) {
      if (items[at] != Undefined.instance) {
        items[defined++] = items[at];
      }
    }
    Arrays.fill(items, defined, count, Undefined.instance);
    RunMergeSort.sort(items, defined, new Comparison(compare));
  }
}
