package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.builtins.TypedArrayPrototypeBuiltins;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferView;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.List;

/**
 * A typed array's {@code fill} and {@code copyWithin}, as block moves. The engine goes element by
 * element, and is left the calls whose arguments could run code as they are converted.
 */
final class TypedArrayBlocks extends RepairedBuiltin {
  private static final int WORTH_A_CALL = 32;

  private final boolean fills;

  private TypedArrayBlocks(JSContext language, JSBuiltin builtin, boolean fills) {
    super(language, builtin);
    this.fills = fills;
  }

  static void install(JSRealm realm) {
    for (String name : List.of("fill", "copyWithin")) {
      JSBuiltin builtin = find(TypedArrayPrototypeBuiltins.BUILTINS, name);
      new TypedArrayBlocks(realm.getContext(), builtin, name.equals("fill")).replaceOriginal(realm);
    }
  }

  @Override
  RepairedBuiltin fresh() {
    return new TypedArrayBlocks(getContext(), getBuiltin(), fills);
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object[] call = frame.getArguments();
    if (JSArguments.getThisObject(call) instanceof JSTypedArrayObject list
        && list.getArrayBuffer() instanceof JSArrayBufferObject.Heap memory
        && !JSArrayBufferView.isOutOfBounds(list, getContext())
        && list.getLength() >= WORTH_A_CALL
        && move(
            list, memory.getByteArray(), argument(call, 0), argument(call, 1), argument(call, 2))) {
      return list;
    }
    return original().execute(frame);
  }

  /** Returns false if it has left the call to the engine. */
  @TruffleBoundary
  private boolean move(
      JSTypedArrayObject list, byte[] bytes, Object first, Object start, Object end) {
    int length = list.getLength();
    int from = position(start, 0, length);
    int until = position(end, length, length);
    int to = fills ? from : position(first, 0, length);
    if (from < 0 || until <= from || to < 0) {
      return false;
    }
    int size = list.getArrayType().bytesPerElement();
    int target = list.getByteOffset() + to * size;
    int count = Math.min(until - from, length - to) * size;
    if (!fills) {
      System.arraycopy(bytes, list.getByteOffset() + from * size, bytes, target, count);
      return true;
    }
    if (!(JSArrayBufferView.isBigIntArrayBufferView(list)
        ? first instanceof BigInt
        : JSRuntime.isNumber(first))) {
      return false;
    }
    JSObject.set(list, from, first);
    for (int done = size; done < count; done += Math.min(done, count - done)) {
      System.arraycopy(bytes, target, bytes, target + done, Math.min(done, count - done));
    }
    return true;
  }

  /** Negative if it is neither a number nor missing. */
  private static int position(Object given, int missing, int length) {
    if (!JSRuntime.isNumber(given)) {
      return Undefined.instance.equals(given) ? missing : -1;
    }
    long whole = (long) JSRuntime.doubleValue((Number) given);
    return Math.clamp(whole < 0 ? whole + length : whole, 0, length);
  }
}
