package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import dev.gyre.node.clone.wire.Tag;
import java.util.ArrayList;
import java.util.List;

/**
 * A cloned value that belongs to no realm. Any number may unpack it, unless it holds something
 * transferred.
 */
public final class Parcel {
  /** The memory of a transferred ArrayBuffer. */
  @SuppressWarnings("ArrayRecordComponent") // It is handed on, and never compared.
  record Memory(byte[] bytes, int length, int maxLength) {}

  /** About what the JVM spends on an empty one. */
  private static final int OVERHEAD = 128;

  final byte[] body;

  /** Shared memory, and the contents of each {@link Opaque}. */
  final List<Object> shared;

  /** For each transferred object, its {@link Memory} or the parcel that describes it. */
  final List<Object> transferred;

  Parcel(byte[] body, List<Object> shared, List<Object> transferred) {
    this.body = body;
    this.shared = shared;
    this.transferred = transferred;
  }

  /** Unpacks as an ArrayBuffer that takes {@code bytes} over. */
  public static Parcel of(byte[] bytes) {
    Memory memory = new Memory(bytes, bytes.length, JSArrayBuffer.FIXED_LENGTH);
    return new Parcel(new byte[] {Tag.TRANSFERRED, 0}, List.of(), List.of(memory));
  }

  /** The bytes of heap that it holds. */
  public long weight() {
    long weight = OVERHEAD + (long) body.length;
    for (Object item : transferred) {
      weight += item instanceof Memory memory ? memory.bytes.length : ((Parcel) item).weight();
    }
    return weight;
  }

  /** The Java objects of that type which it carries. */
  public <T> List<T> carried(Class<T> type) {
    List<T> found = new ArrayList<>();
    for (Object item : shared) {
      if (type.isInstance(item)) {
        found.add(type.cast(item));
      }
    }
    for (Object item : transferred) {
      if (item instanceof Parcel description) {
        found.addAll(description.carried(type));
      }
    }
    return found;
  }
}
