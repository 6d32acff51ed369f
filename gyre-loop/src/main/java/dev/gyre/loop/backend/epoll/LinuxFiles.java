package dev.gyre.loop.backend.epoll;

import static dev.gyre.loop.backend.epoll.CFunction.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.OpenFlags;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Files through libc. Bytes are copied, so the kernel never holds memory that a user can free. */
final class LinuxFiles implements FileCalls {
  static final LinuxFiles INSTANCE = new LinuxFiles();

  private static final CFunction OPEN = CFunction.returningInt("open");
  private static final CFunction READ = CFunction.returningLong("read");
  private static final CFunction PREAD = CFunction.returningLong("pread");
  private static final CFunction WRITE = CFunction.returningLong("write");
  private static final CFunction PWRITE = CFunction.returningLong("pwrite");
  private static final CFunction FSYNC = CFunction.returningInt("fsync");
  private static final CFunction STATX = CFunction.returningInt("statx");
  private static final CFunction ACCESS = CFunction.returningInt("access");

  private static final int AT_FDCWD = -100;
  private static final int AT_SYMLINK_NOFOLLOW = 0x100;
  private static final int AT_EMPTY_PATH = 0x1000;

  private LinuxFiles() {}

  @Override
  public int open(String path, int flags, int permissions) {
    try (Arena arena = Arena.ofConfined()) {
      int nativeFlags = (LinuxSupport.X86_64 ? flags : forAarch64(flags)) | EpollBackend.CLOEXEC;
      return (int) check(OPEN.call(cString(arena, path, "open"), nativeFlags, permissions), "open");
    }
  }

  @Override
  public int read(int fd, ByteBuffer into, long position) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(into.remaining());
      CFunction read = position == CURRENT_POSITION ? READ : PREAD;
      int count = (int) check(read.call(fd, memory.address(), memory.byteSize(), position), "read");
      into.put(memory.asSlice(0, count).asByteBuffer());
      return count;
    }
  }

  @Override
  public int write(int fd, ByteBuffer from, long position) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory =
          arena.allocate(from.remaining()).copyFrom(MemorySegment.ofBuffer(from));
      CFunction write = position == CURRENT_POSITION ? WRITE : PWRITE;
      int count =
          (int) check(write.call(fd, memory.address(), memory.byteSize(), position), "write");
      from.position(from.position() + count);
      return count;
    }
  }

  @Override
  public void fsync(int fd) {
    check(FSYNC.call(fd), "fsync");
  }

  @Override
  public long size(int fd) {
    FileStat stat = fstat(fd);
    return (stat.mode() & FileStat.TYPE_MASK) == FileStat.REGULAR ? stat.size() : 0;
  }

  @Override
  public FileStat fstat(int fd) {
    return statx(fd, "", AT_EMPTY_PATH, "fstat");
  }

  @Override
  public void close(int fd) {
    long result = Descriptor.close(fd);
    // The descriptor is closed all the same when a signal interrupts.
    if (result != ErrorCode.EINTR.errno()) {
      check(result, "close");
    }
  }

  @Override
  public FileStat stat(String path) {
    return statx(AT_FDCWD, path, 0, "stat");
  }

  @Override
  public FileStat lstat(String path) {
    return statx(AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, "lstat");
  }

  @Override
  public void access(String path, int mode) {
    try (Arena arena = Arena.ofConfined()) {
      check(ACCESS.call(cString(arena, path, "access"), mode), "access");
    }
  }

  private static FileStat statx(int fd, String path, int flags, String syscall) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(Statx.SIZE, Long.BYTES);
      long name = cString(arena, path, syscall);
      check(STATX.call(fd, name, flags, Statx.WANTED, result.address(), 0), syscall);
      return Statx.decode(result.asByteBuffer());
    }
  }

  /** A NUL would end the name early, and so name another file. */
  private static long cString(Arena arena, String path, String syscall) {
    if (path.indexOf('\0') >= 0) {
      throw new SystemException(ErrorCode.EINVAL, syscall);
    }
    byte[] bytes = path.getBytes(UTF_8);
    return arena.allocate(bytes.length + 1L).copyFrom(MemorySegment.ofArray(bytes)).address();
  }

  /** The same four bits hold these flags and O_LARGEFILE, in another order. */
  private static int forAarch64(int flags) {
    return (flags & ~0x3C000)
        | ((flags & OpenFlags.DIRECTORY) != 0 ? 0x4000 : 0)
        | ((flags & OpenFlags.NOFOLLOW) != 0 ? 0x8000 : 0)
        | ((flags & OpenFlags.DIRECT) != 0 ? 0x10000 : 0);
  }
}
