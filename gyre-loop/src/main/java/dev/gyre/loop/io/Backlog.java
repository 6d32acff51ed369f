package dev.gyre.loop.io;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** The bytes that wait to be written. Small writes share a chunk, and a system call. */
final class Backlog {
  private static final int CHUNK_SIZE = 64 * 1024;

  private final Deque<ByteBuffer> chunks = new ArrayDeque<>(0);
  private long size;

  long size() {
    return size;
  }

  /** Takes a slice, and copies it unless it is lent. */
  void add(ByteBuffer data, boolean isLent) {
    int length = data.remaining();
    size += length;
    if (isLent) {
      chunks.add(data);
      return;
    }
    // The first chunk is the back end's until it is removed, so it needs no room to grow.
    if (chunks.size() < 2 || chunks.getLast().capacity() - chunks.getLast().limit() < length) {
      int capacity = chunks.isEmpty() ? length : Math.max(length, CHUNK_SIZE);
      chunks.add(ByteBuffer.allocate(capacity).limit(0));
    }
    ByteBuffer last = chunks.getLast();
    int end = last.limit();
    last.limit(end + length).put(end, data, data.position(), length);
  }

  ByteBuffer first() {
    return chunks.getFirst();
  }

  /** Returns how many bytes the chunk held. */
  int removeFirst() {
    int length = chunks.removeFirst().limit();
    size -= length;
    return length;
  }

  void clear() {
    chunks.clear();
    size = 0;
  }
}
