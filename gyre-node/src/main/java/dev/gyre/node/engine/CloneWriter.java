package dev.gyre.node.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferView;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSBigInt;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBoolean;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSDataView;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSNonProxy;
import com.oracle.truffle.js.runtime.builtins.JSNumber;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSString;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.gyre.node.clone.wire.Tag;
import dev.gyre.node.clone.wire.WireOutput;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns values into bytes, by the HTML standard's structured clone. For native functions. */
public final class CloneWriter {
  /** Writes the objects that the language's own rules do not cover. */
  interface Extension {
    /** False leaves the object to those rules. */
    boolean write(JSDynamicObject object, CloneWriter writer);
  }

  private final WireOutput out = new WireOutput();
  private final IdentityHashMap<Object, Integer> ids = new IdentityHashMap<>(8);
  private final IdentityHashMap<Object, Long> transferred = new IdentityHashMap<>(2);
  private final JsValue refuse;
  private final Extension extension;
  private @Nullable JsValue writeView;

  /** {@code refuse(message)} makes the error for what cannot be cloned. */
  public CloneWriter(JsValue refuse) {
    this(refuse, (_, _) -> false);
  }

  CloneWriter(JsValue refuse, Extension extension) {
    this.refuse = refuse;
    this.extension = extension;
  }

  public WireOutput output() {
    return out;
  }

  /** Has a function write typed arrays and DataViews, without their buffers; null undoes it. */
  public void writeViewsWith(@Nullable JsValue function) {
    writeView = function;
  }

  /** The object travels apart, and only {@code id} is written for it. */
  public void transfer(long id, JsValue object) {
    transferred.put(object.raw(), id);
  }

  public void write(JsValue value) {
    value(value.raw());
  }

  void value(Object value) {
    switch (value) {
      case Boolean truth -> out.tag(truth ? Tag.TRUE : Tag.FALSE);
      case Number number -> number(JSRuntime.doubleValue(number));
      case TruffleString text -> out.string(Strings.toJavaString(text));
      case BigInt big -> out.tag(Tag.BIGINT).bigInteger(big.bigIntegerValue());
      case JSObject object -> object(object);
      case JSDynamicObject nullish ->
          out.tag(Null.instance.equals(nullish) ? Tag.NULL : Tag.UNDEFINED);
      default -> throw uncloneable(value);
    }
  }

  JsThrow refusal(String message) {
    return new JsThrow(refuse.call(message));
  }

  JsThrow uncloneable(Object value) {
    String shown =
        value instanceof JSDynamicObject object && !(object instanceof JSFunctionObject)
            ? "#<" + (object instanceof JSProxyObject ? "Object" : object.getClassName()) + ">"
            : value instanceof Symbol ? value.toString() : JSRuntime.toJavaString(value);
    return refusal(shown + " could not be cloned.");
  }

  void plainObject(JSDynamicObject object) {
    out.tag(Tag.OBJECT);
    int count = properties(object, JSObject.enumerableOwnNames(object));
    out.tag(Tag.OBJECT_END).varint(count);
  }

  private void number(double number) {
    if (JSRuntime.doubleIsRepresentableAsInt(number)) {
      out.tag(Tag.INT32).int32((int) number);
    } else {
      out.tag(Tag.DOUBLE).float64(number);
    }
  }

  private void object(JSDynamicObject object) {
    Integer known = ids.get(object);
    if (known != null) {
      out.tag(Tag.REFERENCE).varint(known);
      return;
    }
    if (object instanceof JSArrayBufferViewBase view && writeView == null) {
      object(view.getArrayBuffer());
    }
    ids.put(object, ids.size());
    Long id = transferred.get(object);
    if (id != null) {
      out.tag(Tag.TRANSFERRED).varint(id);
    } else if (!extension.write(object, this)) {
      contents(object);
    }
  }

  private void contents(JSDynamicObject object) {
    switch (object) {
      case JSOrdinaryObject _ -> plainObject(object);
      case JSArrayObject array -> array(array);
      case JSArrayBufferViewBase view -> view(view);
      case JSArrayBufferObject buffer when !(buffer instanceof JSArrayBufferObject.Shared) ->
          buffer(buffer);
      case JSMapObject map -> collection(Tag.MAP, map.getMap(), Tag.MAP_END);
      case JSSetObject set -> collection(Tag.SET, set.getMap(), Tag.SET_END);
      case JSDateObject date -> out.tag(Tag.DATE).float64(date.getTimeMillis());
      case JSErrorObject error -> error(error);
      case JSRegExpObject regExp -> regExp(regExp);
      case JSBooleanObject box ->
          out.tag(JSBoolean.valueOf(box) ? Tag.TRUE_OBJECT : Tag.FALSE_OBJECT);
      case JSNumberObject box ->
          out.tag(Tag.NUMBER_OBJECT).float64(JSRuntime.doubleValue(JSNumber.valueOf(box)));
      case JSBigIntObject box ->
          out.tag(Tag.BIGINT_OBJECT).bigInteger(JSBigInt.valueOf(box).bigIntegerValue());
      case JSStringObject box ->
          out.tag(Tag.STRING_OBJECT).string(Strings.toJavaString(JSString.getString(box)));
      default -> throw uncloneable(object);
    }
  }

  /** A getter may delete a later property, so the count is known only afterwards. */
  private int properties(JSDynamicObject object, List<TruffleString> names) {
    int count = 0;
    for (TruffleString name : names) {
      if (JSObject.hasOwnProperty(object, name)) {
        boolean isIndex = JSRuntime.isArrayIndexString(name);
        value(isIndex ? JSRuntime.toNumber(name) : name);
        value(JSObject.get(object, name));
        count++;
      }
    }
    return count;
  }

  private void array(JSArrayObject array) {
    long length = JSAbstractArray.arrayGetLength(array);
    long present = 0;
    while (present < length && JSObject.hasOwnProperty(array, present)) {
      present++;
    }
    boolean isDense = present == length;
    out.tag(isDense ? Tag.DENSE_ARRAY : Tag.SPARSE_ARRAY).varint(length);
    for (long i = 0; isDense && i < length; i++) {
      value(JSObject.get(array, i));
    }
    int count = properties(array, isDense ? namedKeys(array) : JSObject.enumerableOwnNames(array));
    out.tag(isDense ? Tag.DENSE_ARRAY_END : Tag.SPARSE_ARRAY_END).varint(count).varint(length);
  }

  /** Listing the elements too would make a string of every index. */
  private static List<TruffleString> namedKeys(JSArrayObject array) {
    List<TruffleString> names = new ArrayList<>();
    for (Object key : JSNonProxy.ordinaryOwnPropertyKeys(array)) {
      if (key instanceof TruffleString name
          && !JSRuntime.isArrayIndexString(name)
          && JSObject.getOwnProperty(array, name).getEnumerable()) {
        names.add(name);
      }
    }
    return names;
  }

  /** Copied first, because a getter may change the collection. */
  private void collection(int start, JSHashMap entries, int end) {
    List<Object> members = new ArrayList<>();
    for (JSHashMap.Cursor cursor = entries.getEntries(); cursor.advance(); ) {
      members.add(cursor.getKey());
      if (start == Tag.MAP) {
        members.add(cursor.getValue());
      }
    }
    out.tag(start);
    members.forEach(this::value);
    out.tag(end).varint(members.size());
  }

  private void buffer(JSArrayBufferObject buffer) {
    if (buffer.isDetached()) {
      throw refusal("An ArrayBuffer is detached and could not be cloned.");
    }
    ByteBuffer memory = Arguments.memory(buffer);
    out.tag(buffer.isFixedLength() ? Tag.BUFFER : Tag.RESIZABLE_BUFFER).varint(memory.remaining());
    if (!buffer.isFixedLength()) {
      out.varint(buffer.getMaxByteLength());
    }
    out.raw(memory);
  }

  private void view(JSArrayBufferViewBase view) {
    if (writeView != null) {
      out.tag(Tag.HOST_OBJECT);
      writeView.call(refuse.sibling(view));
      return;
    }
    JSContext language = JSObject.getJSContext(view);
    int kind = Tag.DATA_VIEW;
    int length;
    if (view instanceof JSTypedArrayObject array
        && !JSArrayBufferView.isOutOfBounds(array, language)) {
      kind = requireNonNull(CloneKinds.VIEWS.get(array.getArrayType().getFactory()));
      length = array.getByteLength();
    } else if (view instanceof JSDataViewObject data && !JSDataView.isOutOfBounds(data, language)) {
      length = JSDataView.dataViewGetByteLength(data);
    } else {
      throw uncloneable(view);
    }
    int flags =
        (view.hasAutoLength() ? Tag.TRACKS_LENGTH : 0)
            | (view.getArrayBuffer().isFixedLength() ? 0 : Tag.ON_RESIZABLE_BUFFER);
    out.tag(Tag.VIEW).tag(kind).varint(view.getByteOffset()).varint(length).varint(flags);
  }

  private void error(JSErrorObject error) {
    out.tag(Tag.ERROR);
    Character kind = CloneKinds.ERRORS.get(text(error, "name"));
    if (kind != null) {
      out.tag(kind);
    }
    PropertyDescriptor message = JSObject.getOwnProperty(error, CloneKinds.MESSAGE);
    if (message != null && message.isDataDescriptor()) {
      out.tag(Tag.MESSAGE).string(JSRuntime.toJavaString(message.getValue()));
    }
    if (JSObject.get(error, CloneKinds.STACK) instanceof TruffleString stack) {
      out.tag(Tag.STACK).string(Strings.toJavaString(stack));
    }
    PropertyDescriptor cause = JSObject.getOwnProperty(error, CloneKinds.CAUSE);
    if (cause != null && cause.isDataDescriptor()) {
      out.tag(Tag.CAUSE);
      value(cause.getValue());
    }
    out.tag(Tag.ERROR_END);
  }

  private void regExp(JSRegExpObject regExp) {
    out.tag(Tag.REGEXP).string(text(regExp, "source"));
    out.varint(
        text(regExp, "flags").chars().map(flag -> 1 << Tag.REGEXP_FLAGS.indexOf(flag)).sum());
  }

  private static String text(JSDynamicObject object, String name) {
    return JSRuntime.toJavaString(JSObject.get(object, Strings.fromJavaString(name)));
  }
}
