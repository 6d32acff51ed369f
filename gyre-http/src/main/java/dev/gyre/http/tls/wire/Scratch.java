package dev.gyre.http.tls.wire;

import dev.gyre.loop.EventLoop;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Map;
import java.util.WeakHashMap;

/** The buffers that a loop's connections encrypt into: one for each level of TLS in TLS. */
final class Scratch {
  /** Four full records, for one system call. */
  private static final int SIZE = 68 * 1024;

  private static final Map<EventLoop, Scratch> OF_LOOP =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Deque<ByteBuffer> spare = new ArrayDeque<>(1);

  private Scratch() {}

  static Scratch of(EventLoop loop) {
    return OF_LOOP.computeIfAbsent(loop, _ -> new Scratch());
  }

  ByteBuffer borrow() {
    return spare.isEmpty() ? ByteBuffer.allocate(SIZE) : spare.pop().clear();
  }

  void giveBack(ByteBuffer buffer) {
    spare.push(buffer);
  }
}
