package dev.gyre.node.engine;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import dev.gyre.node.clone.wire.Tag;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Packs and unpacks the {@link Parcel}s of one realm. For native functions.
 *
 * @param cloneKey the symbol of the method by which a built-in class describes an instance
 * @param refuse makes the error for what cannot be cloned, from a message
 * @param handOver gives up a transferred object other than an ArrayBuffer, and describes it
 * @param revive makes an object from either kind of description
 */
public record Packer(JsValue cloneKey, JsValue refuse, JsValue handOver, JsValue revive) {
  private static final HiddenKey MARK = new HiddenKey("cloning");

  /** An exception to the rules, for one object. */
  public enum Mark {
    UNCLONEABLE,
    /** For a proxy that stands for an ordinary object. */
    PLAIN;

    public void putOn(JsValue object) {
      JSObjectUtil.putHiddenProperty((JSDynamicObject) object.raw(), MARK, this);
    }
  }

  /** Nothing in the array {@code transferList} is given up unless {@code value} can be cloned. */
  public Parcel pack(JsValue value, JsValue transferList) {
    return pack(
        value, Arrays.asList(JSAbstractArray.toArray((JSDynamicObject) transferList.raw())));
  }

  /** The value, followed by the objects that were transferred with it. */
  public List<JsValue> unpack(Parcel parcel) {
    CloneReader reader =
        new CloneReader(
            refuse.realm(),
            ByteBuffer.wrap(parcel.body),
            parcel.shared,
            within -> revive.call(within.read()).raw());
    List<JsValue> contents = new ArrayList<>();
    for (Object item : parcel.transferred) {
      JsValue successor = successorOf(item);
      reader.transfer(contents.size(), successor);
      contents.add(successor);
    }
    contents.addFirst(reader.read());
    return contents;
  }

  private Parcel pack(JsValue value, List<Object> leaving) {
    List<Object> shared = new ArrayList<>();
    CloneWriter writer = new CloneWriter(refuse, (object, to) -> write(object, to, shared));
    for (int i = 0; i < leaving.size(); i++) {
      writer.transfer(i, value.sibling(leaving.get(i)));
    }
    writer.write(value);
    List<Object> transferred = new ArrayList<>();
    for (Object item : leaving) {
      transferred.add(
          item instanceof JSArrayBufferObject buffer
              ? detach(buffer, writer)
              : pack(handOver.call(value.sibling(item)), List.of()));
    }
    return new Parcel(writer.output().release(), shared, transferred);
  }

  private boolean write(JSDynamicObject object, CloneWriter writer, List<Object> shared) {
    Object content =
        object instanceof JSArrayBufferObject.Shared buffer
            ? SharedMemory.of(buffer)
            : Opaque.unwrap(object);
    Object mark = JSObjectUtil.getHiddenProperty(object, MARK);
    if (content != null) {
      writer.output().tag(Tag.SHARED).varint(shared.size());
      shared.add(content);
    } else if (mark == Mark.PLAIN) {
      writer.plainObject(object);
    } else if (!(object instanceof JSOrdinaryObject || object instanceof JSErrorObject)) {
      return false;
    } else if (mark == Mark.UNCLONEABLE) {
      throw writer.refusal("Cannot clone object of unsupported type.");
    } else if (JSObject.get(object, cloneKey.raw()) instanceof JSFunctionObject describe) {
      writer.output().tag(Tag.HOST_OBJECT);
      writer.value(JSRuntime.call(describe, object, new Object[0]));
    } else {
      return false;
    }
    return true;
  }

  private static Parcel.Memory detach(JSArrayBufferObject buffer, CloneWriter writer) {
    if (buffer.isDetached()) {
      throw writer.refusal("An ArrayBuffer is detached and could not be cloned.");
    }
    if (buffer instanceof JSArrayBufferObject.Interop) {
      throw writer.refusal("The memory of WebAssembly cannot be transferred.");
    }
    byte[] bytes;
    if (buffer instanceof JSArrayBufferObject.Heap heap) {
      bytes = heap.getByteArray();
    } else {
      bytes = new byte[Math.max(buffer.getByteLength(), buffer.getMaxByteLength())];
      Arguments.memory(buffer).get(bytes, 0, buffer.getByteLength());
    }
    var memory = new Parcel.Memory(bytes, buffer.getByteLength(), buffer.getMaxByteLength());
    JSArrayBuffer.detachArrayBuffer(buffer);
    return memory;
  }

  private JsValue successorOf(Object transferred) {
    if (transferred instanceof Parcel.Memory(byte[] bytes, int length, int maxLength)) {
      JSRealm realm = refuse.realm().raw();
      return refuse.sibling(
          JSArrayBuffer.createArrayBuffer(realm.getContext(), realm, bytes, length, maxLength));
    }
    return revive.call(unpack((Parcel) transferred).getFirst());
  }
}
