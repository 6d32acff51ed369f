package dev.gyre.loop.backend.uring;

import java.nio.ByteBuffer;

/**
 * The memory that a {@link Ring} receives into. A buffer is the kernel's to fill, or else part of
 * one socket's chain of unread bytes. So all that a loop has read ahead is bounded by its size.
 */
final class ReceiveBuffers {
  /** The end of a chain. */
  static final int NONE = -1;

  static final int COUNT = 1024;

  /** Not a power of two, or the starts of all buffers would compete for one set of the cache. */
  private static final int SIZE = 8 * 1024 + 64;

  // struct io_uring_buf. The first one's last field is the tail of the queue.
  private static final int ENTRY_SIZE = 16;
  private static final int ENTRY_LENGTH = 8;
  private static final int ENTRY_ID = 12;
  private static final int TAIL = 14;

  /** The queue of buffers on offer comes first. */
  private static final int FIRST_BUFFER = COUNT * ENTRY_SIZE;

  private final Mapping memory = Mapping.anonymous(FIRST_BUFFER + COUNT * SIZE);

  private final int[] lengths = new int[COUNT];
  private final int[] successors = new int[COUNT];
  private int offered;

  ReceiveBuffers() {
    for (int id = 0; id < COUNT; id++) {
      offer(id);
    }
  }

  long queueAddress() {
    return memory.address();
  }

  /** Takes a buffer that the kernel has filled, and puts it after {@code last} unless NONE. */
  void chain(int last, int id, int length) {
    lengths[id] = length;
    successors[id] = NONE;
    if (last != NONE) {
      successors[last] = id;
    }
  }

  int length(int id) {
    return lengths[id];
  }

  int successor(int id) {
    return successors[id];
  }

  void copy(int id, ByteBuffer target, int at) {
    target.put(at, memory.bytes(), start(id), lengths[id]);
  }

  /** Gives the buffer back to the kernel, and returns the next of its chain. */
  int release(int id) {
    offer(id);
    return successors[id];
  }

  void close() {
    memory.unmap();
  }

  private void offer(int id) {
    int at = (offered++ & (COUNT - 1)) * ENTRY_SIZE;
    ByteBuffer queue = memory.bytes();
    queue.putLong(at, memory.address() + start(id)).putInt(at + ENTRY_LENGTH, SIZE);
    queue.putShort(at + ENTRY_ID, (short) id).putShort(TAIL, (short) offered);
  }

  private static int start(int id) {
    return FIRST_BUFFER + id * SIZE;
  }
}
