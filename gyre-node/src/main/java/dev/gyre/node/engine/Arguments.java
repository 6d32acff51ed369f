package dev.gyre.node.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSDataView;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.interop.JSInteropUtil;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.errors.JsError;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The arguments of a call from JavaScript, coerced on reading as JavaScript would. */
public final class Arguments {
  private final JsRealm realm;
  private final Object[] frame;

  Arguments(JsRealm realm, Object[] frame) {
    this.realm = realm;
    this.frame = frame;
  }

  public int count() {
    return JSArguments.getUserArgumentCount(frame);
  }

  /** Whether the argument is null, undefined or missing. */
  public boolean isAbsent(int index) {
    return JSRuntime.isNullOrUndefined(raw(index));
  }

  public boolean bool(int index) {
    return JSRuntime.toBoolean(raw(index));
  }

  public int int32(int index) {
    return JSRuntime.toInt32(raw(index));
  }

  public long int64(int index) {
    return (long) number(index);
  }

  public double number(int index) {
    return JSRuntime.toDouble(raw(index));
  }

  public String string(int index) {
    return JSRuntime.toJavaString(raw(index));
  }

  /** The start of a string, in time that does not depend on the rest. */
  public String string(int index, int maxLength) {
    TruffleString whole = JSRuntime.toString(raw(index));
    return Strings.toJavaString(
        Strings.length(whole) <= maxLength ? whole : Strings.lazySubstring(whole, 0, maxLength));
  }

  /** The elements of an array, each as a string. */
  public List<String> strings(int index) {
    List<String> strings = new ArrayList<>();
    for (Object element : JSRuntime.createListFromArrayLikeAllowSymbolString(raw(index))) {
      strings.add(JSRuntime.toJavaString(element));
    }
    return strings;
  }

  /** If it is called later, it runs in the asynchronous context that is current now. */
  public JsValue value(int index) {
    return new JsValue(realm, raw(index), realm.raw().getAgent().getAsyncContextMapping());
  }

  /** What an {@link Opaque} holds. */
  public <T> T opaque(int index, Class<T> type) {
    return contentOf(raw(index), type);
  }

  /** What the elements of an array hold, each an {@link Opaque}. */
  public <T> List<T> opaques(int index, Class<T> type) {
    return elements(index).stream().map(element -> contentOf(element, type)).toList();
  }

  private List<Object> elements(int index) {
    JSDynamicObject array = (JSDynamicObject) raw(index);
    int length = JSRuntime.toInt32(JSObject.get(array, Strings.LENGTH));
    return IntStream.range(0, length).mapToObj(at -> JSObject.get(array, at)).toList();
  }

  private static <T> T contentOf(Object opaque, Class<T> type) {
    Object content = Opaque.unwrap(opaque);
    if (type.isInstance(content)) {
      return type.cast(content);
    }
    throw JsError.typeError("ERR_INVALID_THIS", "Expected a " + type.getSimpleName());
  }

  /** The memory of a typed array, DataView or ArrayBuffer, not copied, from position 0. */
  public ByteBuffer bytes(int index) {
    Object value = raw(index);
    if (value instanceof JSTypedArrayObject array) {
      return window(array, array.getByteLength());
    }
    if (value instanceof JSDataViewObject view) {
      return window(view, JSDataView.dataViewGetByteLength(view));
    }
    if (value instanceof JSArrayBufferObject buffer) {
      return memory(buffer).slice();
    }
    throw JsError.typeError("ERR_INVALID_ARG_TYPE", "Expected a Buffer, TypedArray or DataView");
  }

  /** A copy of {@link #bytes}, for keeping or for another thread. An absent argument has none. */
  public byte[] copyOfBytes(int index) {
    ByteBuffer memory = isAbsent(index) ? ByteBuffer.allocate(0) : bytes(index);
    byte[] copy = new byte[memory.remaining()];
    memory.get(copy);
    return copy;
  }

  private static ByteBuffer window(JSArrayBufferViewBase view, int length) {
    ByteBuffer memory = memory(view.getArrayBuffer());
    // A view whose buffer was detached or has shrunk is empty.
    boolean inBounds = (long) view.getByteOffset() + length <= memory.limit() && length > 0;
    return inBounds ? memory.slice(view.getByteOffset(), length) : ByteBuffer.allocate(0);
  }

  static ByteBuffer memory(JSArrayBufferObject buffer) {
    if (buffer.isDetached()) {
      return ByteBuffer.allocate(0);
    }
    if (buffer instanceof JSArrayBufferObject.Interop ofWebAssembly) {
      return requireNonNull(
              JSInteropUtil.foreignInteropBufferAsByteBuffer(
                  ofWebAssembly.getInteropBuffer(),
                  InteropLibrary.getUncached(),
                  JSRealm.get(null)))
          .slice(0, buffer.getByteLength());
    }
    return buffer instanceof JSArrayBufferObject.Heap heap
        ? ByteBuffer.wrap(heap.getByteArray(), 0, heap.getByteLength())
        : JSArrayBufferObject.getDirectByteBuffer(buffer).slice(0, buffer.getByteLength());
  }

  private Object raw(int index) {
    return index < count() ? JSArguments.getUserArgument(frame, index) : Undefined.instance;
  }
}
