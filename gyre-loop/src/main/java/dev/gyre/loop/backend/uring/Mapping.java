package dev.gyre.loop.backend.uring;

import static dev.gyre.loop.backend.linux.CFunction.check;

import dev.gyre.loop.backend.linux.CFunction;
import dev.gyre.loop.backend.linux.NativeBuffer;
import java.nio.ByteBuffer;

/** Memory from mmap, which starts at a page and costs nothing until it is touched. */
record Mapping(ByteBuffer bytes, long address) {
  private static final CFunction MMAP = CFunction.returningLong("mmap");
  private static final CFunction MUNMAP = CFunction.returningInt("munmap");

  private static final int READ_AND_WRITE = 0x3;
  private static final int SHARED = 0x1;
  private static final int PRIVATE_ANONYMOUS = 0x22;

  static Mapping anonymous(int size) {
    return map(size, PRIVATE_ANONYMOUS, -1, 0);
  }

  static Mapping of(int fd, long offset, int size) {
    return map(size, SHARED, fd, offset);
  }

  /** Nothing may touch {@link #bytes} after this. */
  void unmap() {
    check(MUNMAP.call(address, bytes.capacity()), "munmap");
  }

  private static Mapping map(int size, int flags, int fd, long offset) {
    long address = check(MMAP.call(0, size, READ_AND_WRITE, flags, fd, offset), "mmap");
    return new Mapping(NativeBuffer.view(address, size), address);
  }
}
