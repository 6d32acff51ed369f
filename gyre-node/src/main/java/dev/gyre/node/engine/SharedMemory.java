package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSAgentWaiterList;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSSharedArrayBuffer;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** What the SharedArrayBuffers of several realms have in common. Safe from any thread. */
public final class SharedMemory {
  /** The engine's slot for its own waiters, which is how a buffer leads here. */
  private final class Link extends JSAgentWaiterList {
    SharedMemory memory() {
      return SharedMemory.this;
    }
  }

  private final Link link = new Link();
  private final Waiters waiters = new Waiters();
  private final ByteBuffer bytes;
  private final AtomicInteger length;
  private final int maxLength;

  private SharedMemory(JSArrayBufferObject.Shared buffer) {
    bytes = JSArrayBufferObject.getDirectByteBuffer(buffer);
    length = buffer.getByteLengthObject();
    maxLength = buffer.getMaxByteLength();
  }

  /** For the thread of the SharedArrayBuffer. */
  public static SharedMemory of(JsValue buffer) {
    return of((JSArrayBufferObject.Shared) buffer.raw());
  }

  static SharedMemory of(JSArrayBufferObject.Shared buffer) {
    if (buffer.getWaiterList() instanceof Link known) {
      return known.memory();
    }
    SharedMemory memory = new SharedMemory(buffer);
    buffer.setWaiterList(memory.link);
    return memory;
  }

  public Waiters waiters() {
    return waiters;
  }

  Object openIn(JSRealm realm) {
    JSArrayBufferObject buffer =
        JSSharedArrayBuffer.createSharedArrayBuffer(
            realm.getContext(), realm, bytes, length, maxLength);
    JSSharedArrayBuffer.setWaiterList(buffer, link);
    return buffer;
  }
}
