package dev.gyre.node.engine;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSBigInt;
import com.oracle.truffle.js.runtime.builtins.JSBoolean;
import com.oracle.truffle.js.runtime.builtins.JSDate;
import com.oracle.truffle.js.runtime.builtins.JSMap;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSNumber;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSSet;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSString;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.gyre.node.clone.wire.Tag;
import dev.gyre.node.clone.wire.WireInput;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Makes values of what a {@link CloneWriter} or V8 wrote. For native functions. */
public final class CloneReader {
  private static final int FIRST_VERSION_WITH_VIEW_FLAGS = 14;

  private final WireInput in;
  private final JsRealm owner;
  private final JSRealm realm;
  private final JSContext language;
  private final List<Object> objects = new ArrayList<>();
  private final Map<Long, Object> transferred = new HashMap<>();
  private final Function<CloneReader, Object> readHostObject;
  private final List<Object> shared;

  /** {@code readHostObject()} reads what the language's own rules do not cover. */
  public CloneReader(ByteBuffer bytes, JsValue readHostObject) {
    this(readHostObject.realm(), bytes, List.of(), _ -> readHostObject.call().raw());
  }

  CloneReader(
      JsRealm owner,
      ByteBuffer bytes,
      List<Object> shared,
      Function<CloneReader, Object> readHostObject) {
    this.owner = owner;
    this.shared = shared;
    this.readHostObject = readHostObject;
    in = new WireInput(bytes);
    realm = owner.raw();
    language = realm.getContext();
  }

  public WireInput input() {
    return in;
  }

  /** Supplies the object that travelled apart under {@code id}. */
  public void transfer(long id, JsValue object) {
    transferred.put(id, object.raw());
  }

  public JsValue read() {
    return new JsValue(owner, value());
  }

  private Object value() {
    Object value = tagged(in.tag());
    return value instanceof JSArrayBufferObject buffer && in.skipIf(Tag.VIEW)
        ? keep(view(buffer))
        : value;
  }

  private Object tagged(int tag) {
    return switch (tag) {
      case Tag.UNDEFINED -> Undefined.instance;
      case Tag.NULL -> Null.instance;
      case Tag.TRUE -> true;
      case Tag.FALSE -> false;
      case Tag.INT32 -> in.int32();
      case Tag.UINT32 -> JSRuntime.longToIntOrDouble(in.uint32());
      case Tag.DOUBLE -> in.float64();
      case Tag.BIGINT -> BigInt.fromBigInteger(in.bigInteger());
      case Tag.LATIN1_STRING, Tag.UTF16_STRING, Tag.UTF8_STRING ->
          Strings.fromJavaString(in.string(tag));
      case Tag.REFERENCE -> element(objects);
      case Tag.OBJECT -> properties(keep(JSOrdinary.create(language, realm)), Tag.OBJECT_END);
      case Tag.DENSE_ARRAY -> denseArray();
      case Tag.SPARSE_ARRAY -> sparseArray();
      case Tag.MAP -> map();
      case Tag.SET -> set();
      case Tag.ERROR -> error();
      case Tag.HOST_OBJECT -> hostObject();
      default -> keep(leaf(tag));
    };
  }

  /** An object that holds no others. */
  private Object leaf(int tag) {
    return switch (tag) {
      case Tag.DATE -> JSDate.create(language, realm, JSDate.timeClip(in.float64()));
      case Tag.TRUE_OBJECT, Tag.FALSE_OBJECT ->
          JSBoolean.create(language, realm, tag == Tag.TRUE_OBJECT);
      case Tag.NUMBER_OBJECT -> JSNumber.create(language, realm, in.float64());
      case Tag.BIGINT_OBJECT ->
          JSBigInt.create(language, realm, BigInt.fromBigInteger(in.bigInteger()));
      case Tag.STRING_OBJECT -> JSString.create(language, realm, string());
      case Tag.REGEXP -> construct(realm.getRegExpConstructor(), string(), regExpFlags());
      case Tag.BUFFER, Tag.RESIZABLE_BUFFER -> buffer(tag == Tag.RESIZABLE_BUFFER);
      case Tag.TRANSFERRED ->
          Optional.ofNullable(transferred.get(in.uint32())).orElseThrow(WireInput::malformed);
      case Tag.SHARED -> sharedObject(element(shared));
      default -> throw WireInput.malformed();
    };
  }

  private Object sharedObject(Object content) {
    return content instanceof SharedMemory memory
        ? memory.openIn(realm)
        : new Opaque(content).wrap(language);
  }

  /** References count objects in the order in which they begin. */
  private <T> T keep(T object) {
    objects.add(object);
    return object;
  }

  private Object element(List<Object> list) {
    long index = in.uint32();
    if (index >= list.size()) {
      throw WireInput.malformed();
    }
    return list.get((int) index);
  }

  private TruffleString string() {
    return Strings.fromJavaString(in.string(in.tag()));
  }

  private Object properties(JSDynamicObject object, int end) {
    int count = 0;
    for (; !in.skipIf(end); count++) {
      Object key = value();
      if (!(key instanceof TruffleString || key instanceof Number)
          || !JSRuntime.createDataProperty(object, JSRuntime.toPropertyKey(key), value())) {
        throw WireInput.malformed();
      }
    }
    expect(count);
    return object;
  }

  /** The array exists before its elements, which may refer to it, and is filled in place. */
  private Object denseArray() {
    Object[] elements = new Object[in.count()];
    Arrays.fill(elements, Undefined.instance);
    JSArrayObject array = keep(JSArray.createZeroBasedObjectArray(language, realm, elements));
    List<Integer> holes = new ArrayList<>();
    for (int i = 0; i < elements.length; i++) {
      if (in.skipIf(Tag.HOLE)) {
        holes.add(i);
      } else {
        elements[i] = value();
      }
    }
    holes.forEach(hole -> JSObject.delete(array, hole.longValue()));
    properties(array, Tag.DENSE_ARRAY_END);
    expect(elements.length);
    return array;
  }

  private Object sparseArray() {
    long length = in.uint32();
    JSArrayObject array = keep(JSArray.createEmptyChecked(language, realm, length));
    properties(array, Tag.SPARSE_ARRAY_END);
    expect(length);
    return array;
  }

  private Object map() {
    JSMapObject map = keep(JSMap.create(language, realm));
    int count = 0;
    for (; !in.skipIf(Tag.MAP_END); count += 2) {
      map.getMap().put(JSSet.normalize(value()), value());
    }
    expect(count);
    return map;
  }

  private Object set() {
    JSSetObject set = keep(JSSet.create(language, realm));
    int count = 0;
    for (; !in.skipIf(Tag.SET_END); count++) {
      set.getMap().put(JSSet.normalize(value()), true);
    }
    expect(count);
    return set;
  }

  private void expect(long count) {
    if (in.uint32() != count) {
      throw WireInput.malformed();
    }
  }

  private Object buffer(boolean isResizable) {
    int length = in.count();
    long limit = isResizable ? in.uint32() : JSArrayBuffer.FIXED_LENGTH;
    if (isResizable && (limit < length || limit > Integer.MAX_VALUE)) {
      throw WireInput.malformed();
    }
    JSArrayBufferObject buffer =
        JSArrayBuffer.createArrayBuffer(
            language, realm, realm.getArrayBufferPrototype(), length, (int) limit);
    Arguments.memory(buffer).put(in.raw(length));
    return buffer;
  }

  private Object view(JSArrayBufferObject buffer) {
    int tag = in.tag();
    long offset = in.uint32();
    long size = in.uint32();
    long flags = in.version() >= FIRST_VERSION_WITH_VIEW_FLAGS ? in.varint() : 0;
    TypedArrayFactory kind = tag == Tag.DATA_VIEW ? null : CloneKinds.viewOf(tag);
    int width = kind == null ? 1 : kind.getBytesPerElement();
    if (offset + size > buffer.getByteLength() || offset % width != 0 || size % width != 0) {
      throw WireInput.malformed();
    }
    return construct(
        kind == null ? realm.getDataViewConstructor() : realm.getArrayBufferViewConstructor(kind),
        buffer,
        (int) offset,
        (flags & Tag.TRACKS_LENGTH) != 0 ? Undefined.instance : (Object) (int) (size / width));
  }

  private Object error() {
    JSErrorType type = JSErrorType.Error;
    for (Map.Entry<String, Character> kind : CloneKinds.ERRORS.entrySet()) {
      if (in.skipIf(kind.getValue())) {
        type = JSErrorType.valueOf(kind.getKey());
      }
    }
    JSDynamicObject error = keep((JSDynamicObject) construct(realm.getErrorConstructor(type)));
    JSObject.set(error, CloneKinds.STACK, Undefined.instance);
    for (int tag = in.tag(); tag != Tag.ERROR_END; tag = in.tag()) {
      switch (tag) {
        case Tag.MESSAGE -> defineHidden(error, CloneKinds.MESSAGE, string());
        case Tag.STACK -> JSObject.set(error, CloneKinds.STACK, string());
        case Tag.CAUSE -> defineHidden(error, CloneKinds.CAUSE, value());
        default -> throw WireInput.malformed();
      }
    }
    return error;
  }

  private static void defineHidden(JSDynamicObject object, TruffleString name, Object value) {
    JSObject.defineOwnProperty(
        object, name, PropertyDescriptor.createData(value, false, true, true));
  }

  private TruffleString regExpFlags() {
    long bits = in.varint();
    StringBuilder flags = new StringBuilder();
    for (int i = 0; i < Tag.REGEXP_FLAGS.length(); i++) {
      if (((bits >> i) & 1) != 0) {
        flags.append(Tag.REGEXP_FLAGS.charAt(i));
      }
    }
    return Strings.fromJavaString(flags.toString());
  }

  private Object hostObject() {
    int id = objects.size();
    objects.add(Undefined.instance);
    objects.set(id, readHostObject.apply(this));
    return objects.get(id);
  }

  private static Object construct(Object constructor, Object... arguments) {
    return JSRuntime.construct(constructor, arguments);
  }
}
