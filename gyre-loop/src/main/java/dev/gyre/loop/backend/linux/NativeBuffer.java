package dev.gyre.loop.backend.linux;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Memory for libc, seen as a ByteBuffer in native byte order: unlike a segment's var handles, that
 * is fast before it is compiled. The collector frees it, so keep it in a field while libc uses it.
 */
public record NativeBuffer(ByteBuffer bytes, long address) {
  public static NativeBuffer allocate(int size) {
    ByteBuffer bytes = ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
    return new NativeBuffer(bytes, MemorySegment.ofBuffer(bytes).address());
  }

  /** A view of memory that libc owns. */
  @SuppressWarnings("restricted")
  public static ByteBuffer view(long address, int size) {
    return MemorySegment.ofAddress(address)
        .reinterpret(size)
        .asByteBuffer()
        .order(ByteOrder.nativeOrder());
  }

  public int capacity() {
    return bytes.capacity();
  }
}
