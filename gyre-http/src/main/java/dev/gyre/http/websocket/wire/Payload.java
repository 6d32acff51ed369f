package dev.gyre.http.websocket.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Gathers a payload in at most twice the room of the bytes that have arrived. */
final class Payload {
  private static final byte[] NONE = {};

  private byte[] bytes = NONE;
  private int size;

  /** Takes {@code count} bytes of {@code input}. The whole will be at most {@code ceiling}. */
  void append(ByteBuffer input, int count, int ceiling) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.clamp(2L * size, size + count, ceiling));
    }
    input.get(bytes, size, count);
    size += count;
  }

  byte[] array() {
    return bytes;
  }

  int size() {
    return size;
  }

  /** Gives the bytes away, and starts afresh. */
  ByteBuffer take() {
    ByteBuffer whole = ByteBuffer.wrap(bytes, 0, size).slice();
    bytes = NONE;
    size = 0;
    return whole;
  }
}
