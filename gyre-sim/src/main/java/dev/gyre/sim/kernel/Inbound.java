package dev.gyre.sim.kernel;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;

/** Bytes that have arrived and are yet to be read. */
final class Inbound {
  private final Queue<ByteBuffer> segments = new ArrayDeque<>();
  private int size;

  int size() {
    return size;
  }

  void add(ByteBuffer segment) {
    segments.add(segment);
    size += segment.remaining();
  }

  ByteBuffer take(int count) {
    ByteBuffer taken = ByteBuffer.allocate(count);
    while (taken.hasRemaining()) {
      ByteBuffer first = segments.element();
      int length = Math.min(first.remaining(), taken.remaining());
      taken.put(first.slice(first.position(), length));
      if (!first.position(first.position() + length).hasRemaining()) {
        segments.remove();
      }
    }
    size -= count;
    return taken.flip().asReadOnlyBuffer();
  }

  static ByteBuffer copy(ByteBuffer data, int count) {
    return ByteBuffer.allocate(count).put(0, data, data.position(), count);
  }
}
