package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.AttributeCalls;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.FileSystemStat;
import dev.gyre.loop.backend.OpenFlags;
import dev.gyre.loop.backend.RawNames;
import dev.gyre.loop.backend.TreeCalls;
import dev.gyre.loop.backend.WatchCalls;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Files through libc. Bytes are copied, so the kernel never holds memory that a user can free. */
final class LinuxFiles implements FileCalls {
  static final LinuxFiles INSTANCE = new LinuxFiles();

  private static final CFunction OPEN = CFunction.returningInt("open");
  private static final CFunction READ = CFunction.returningLong("read");
  private static final CFunction PREAD = CFunction.returningLong("pread");
  private static final CFunction WRITE = CFunction.returningLong("write");
  private static final CFunction PWRITE = CFunction.returningLong("pwrite");
  private static final CFunction FSYNC = CFunction.returningInt("fsync");
  private static final CFunction FDATASYNC = CFunction.returningInt("fdatasync");
  private static final CFunction FTRUNCATE = CFunction.returningInt("ftruncate");
  private static final CFunction COPY_FILE_RANGE = CFunction.returningLong("copy_file_range");
  private static final CFunction STATFS = CFunction.returningInt("statfs");
  private static final CFunction STATX = CFunction.returningInt("statx");
  private static final CFunction ACCESS = CFunction.returningInt("access");

  static final int AT_FDCWD = -100;
  static final int AT_SYMLINK_NOFOLLOW = 0x100;
  private static final int AT_EMPTY_PATH = 0x1000;

  /** {@code struct statfs} is this many longs on both architectures. */
  private static final int STATFS_FIELDS = 15;

  private LinuxFiles() {}

  @Override
  public int open(String path, int flags, int permissions) {
    return open(path, flags, permissions, "open");
  }

  static int open(String path, int flags, int permissions, String syscall) {
    return (int)
        onPath(OPEN, syscall, path, nativeFlags(flags) | LinuxBackend.CLOEXEC, permissions);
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
  public void fdatasync(int fd) {
    check(FDATASYNC.call(fd), "fdatasync");
  }

  @Override
  public void ftruncate(int fd, long length) {
    check(FTRUNCATE.call(fd, length), "ftruncate");
  }

  @Override
  public long transfer(int from, long position, long count, int to) {
    try (Arena arena = Arena.ofConfined()) {
      long offset = arena.allocateFrom(JAVA_LONG, position).address();
      // Kernels and file systems decline with many errors, and a real one will come up again.
      return Math.max(0, COPY_FILE_RANGE.call(from, offset, to, 0, count, 0));
    }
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
    onPath(ACCESS, "access", path, mode, 0);
  }

  @Override
  public FileSystemStat statfs(String path) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment struct = arena.allocate(JAVA_LONG, STATFS_FIELDS);
      onPath(STATFS, "statfs", path, struct.address(), 0);
      // type, bsize, blocks, bfree, bavail, files, ffree, fsid, namelen, frsize
      long[] field = struct.toArray(JAVA_LONG);
      long unit = field[9];
      return new FileSystemStat(
          field[0], unit, field[2] * unit, field[3] * unit, field[4] * unit, field[5], field[6]);
    }
  }

  @Override
  public TreeCalls tree() {
    return LinuxTree.INSTANCE;
  }

  @Override
  public AttributeCalls attributes() {
    return LinuxAttributes.INSTANCE;
  }

  @Override
  public WatchCalls watches(Consumer<WatchCalls.Watch> announce) {
    return LinuxWatches.start(announce);
  }

  /** Calls a function whose first argument is a path, and throws if it fails. */
  static long onPath(CFunction function, String syscall, String path, long second, long third) {
    try (Arena arena = Arena.ofConfined()) {
      return check(function.call(cString(arena, path, syscall), second, third), syscall);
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
  static long cString(Arena arena, String path, String syscall) {
    if (path.indexOf('\0') >= 0) {
      throw new SystemException(ErrorCode.EINVAL, syscall);
    }
    byte[] bytes = RawNames.encode(path);
    return arena.allocate(bytes.length + 1L).copyFrom(MemorySegment.ofArray(bytes)).address();
  }

  /** The name that starts at {@code offset} and ends with a NUL. */
  static String nameAt(MemorySegment memory, long offset) {
    return RawNames.decode(memory.getString(offset, ISO_8859_1).getBytes(ISO_8859_1));
  }

  /** On aarch64 the same four bits hold these flags and O_LARGEFILE, in another order. */
  private static int nativeFlags(int flags) {
    if (LinuxSupport.X86_64) {
      return flags;
    }
    return (flags & ~0x3C000)
        | ((flags & OpenFlags.DIRECTORY) != 0 ? 0x4000 : 0)
        | ((flags & OpenFlags.NOFOLLOW) != 0 ? 0x8000 : 0)
        | ((flags & OpenFlags.DIRECT) != 0 ? 0x10000 : 0);
  }
}
