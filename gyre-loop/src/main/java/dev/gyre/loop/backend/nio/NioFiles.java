package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.AttributeCalls;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileSender;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.FileSystemStat;
import dev.gyre.loop.backend.TreeCalls;
import dev.gyre.loop.backend.WatchCalls;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.AccessMode;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Files through java.nio. The descriptors are numbers of this table's, not the kernel's. */
final class NioFiles implements FileCalls {
  static final NioFiles INSTANCE = new NioFiles();

  private static final int FIRST_FREE = 3;

  // Guarded by this.
  private final Map<Integer, NioFile> files = new HashMap<>();
  private final BitSet taken = new BitSet();

  private NioFiles() {
    addStandard(0, new FileInputStream(FileDescriptor.in).getChannel());
    addStandard(1, new FileOutputStream(FileDescriptor.out).getChannel());
    addStandard(2, new FileOutputStream(FileDescriptor.err).getChannel());
  }

  @Override
  public int open(String path, int flags, int permissions) {
    return add(NioErrors.call("open", () -> NioFile.open(parse(path, "open"), flags, permissions)));
  }

  @Override
  public int read(int fd, ByteBuffer into, long position) {
    return Math.max(
        0,
        use(
            fd,
            "read",
            file ->
                position == CURRENT_POSITION
                    ? file.reader().read(into)
                    : file.reader().read(into, position)));
  }

  @Override
  public int write(int fd, ByteBuffer from, long position) {
    return use(
        fd,
        "write",
        file ->
            position == CURRENT_POSITION
                ? file.writer().write(from)
                : file.writer().write(from, position));
  }

  @Override
  public void fsync(int fd) {
    run(fd, "fsync", file -> file.writer().force(true));
  }

  @Override
  public void fdatasync(int fd) {
    run(fd, "fdatasync", file -> file.writer().force(false));
  }

  @Override
  public void ftruncate(int fd, long length) {
    run(fd, "ftruncate", file -> file.truncate(length));
  }

  @Override
  public long transfer(int from, long position, long count, int to) {
    NioFile target = find(to, "sendfile");
    if (!NioStats.IS_UNIX) {
      return 0; // Windows has no such call between files, and the caller has a buffer.
    }
    return use(
        from, "sendfile", file -> file.reader().transferTo(position, count, target.writer()));
  }

  /** As {@link FileSender#send}. */
  long send(int from, long position, long count, SocketChannel to) {
    try {
      return use(from, "sendfile", file -> file.reader().transferTo(position, count, to));
    } catch (SystemException foundAgainByWriting) {
      return 0;
    }
  }

  @Override
  public long size(int fd) {
    return use(fd, "fstat", file -> file.reader().size());
  }

  @Override
  public FileStat fstat(int fd) {
    return use(fd, "fstat", NioFile::stat);
  }

  @Override
  public void close(int fd) {
    NioErrors.run("close", remove(fd)::close);
  }

  @Override
  public FileStat stat(String path) {
    return NioErrors.call("stat", () -> NioStats.read(parse(path, "stat")));
  }

  @Override
  public FileStat lstat(String path) {
    return NioErrors.call(
        "lstat", () -> NioStats.read(parse(path, "lstat"), LinkOption.NOFOLLOW_LINKS));
  }

  @Override
  public void access(String path, int mode) {
    List<AccessMode> modes = new ArrayList<>();
    int bit = 4;
    for (AccessMode each : List.of(AccessMode.READ, AccessMode.WRITE, AccessMode.EXECUTE)) {
      if ((mode & bit) != 0) {
        modes.add(each);
      }
      bit >>= 1;
    }
    Path file = parse(path, "access");
    NioErrors.run(
        "access",
        () -> file.getFileSystem().provider().checkAccess(file, modes.toArray(AccessMode[]::new)));
  }

  @Override
  public FileSystemStat statfs(String path) {
    return NioErrors.call(
        "statfs",
        () -> {
          FileStore store = Files.getFileStore(parse(path, "statfs"));
          return new FileSystemStat(
              0,
              store.getBlockSize(),
              store.getTotalSpace(),
              store.getUnallocatedSpace(),
              store.getUsableSpace(),
              0,
              0);
        });
  }

  @Override
  public TreeCalls tree() {
    return NioTree.INSTANCE;
  }

  @Override
  public AttributeCalls attributes() {
    return NioAttributes.INSTANCE;
  }

  @Override
  public WatchCalls watches(Consumer<WatchCalls.Watch> announce) {
    return NioWatches.start(announce);
  }

  Path nameOf(int fd, String syscall) {
    return use(fd, syscall, NioFile::name);
  }

  private void run(int fd, String syscall, Action action) {
    this.<@Nullable Void>use(
        fd,
        syscall,
        file -> {
          action.apply(file);
          return null;
        });
  }

  /** A channel closes itself when it is used by a thread whose interrupt status is set. */
  private <T extends @Nullable Object> T use(int fd, String syscall, Use<T> use) {
    NioFile file = find(fd, syscall);
    boolean interrupted = Thread.interrupted();
    try {
      return NioErrors.call(syscall, () -> use.apply(file));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * A Path would take "" for the working directory, and drop the slash that demands a directory.
   */
  static Path parse(String path, String syscall) {
    if (path.isEmpty()) {
      throw new SystemException(ErrorCode.ENOENT, syscall);
    }
    try {
      return Path.of(path.endsWith("/") ? path + "." : path);
    } catch (InvalidPathException invalid) {
      SystemException error = new SystemException(ErrorCode.EINVAL, syscall);
      error.initCause(invalid);
      throw error;
    }
  }

  private void addStandard(int fd, FileChannel channel) {
    files.put(fd, new NioFile(channel, channel, Path.of(""), null, false));
  }

  private synchronized int add(NioFile file) {
    int fd = taken.nextClearBit(FIRST_FREE);
    taken.set(fd);
    files.put(fd, file);
    return fd;
  }

  private synchronized NioFile find(int fd, String syscall) {
    NioFile file = files.get(fd);
    if (file == null) {
      throw new SystemException(ErrorCode.EBADF, syscall);
    }
    return file;
  }

  private synchronized NioFile remove(int fd) {
    NioFile file = find(fd, "close");
    files.remove(fd);
    taken.clear(fd);
    return file;
  }

  @FunctionalInterface
  private interface Action {
    void apply(NioFile file) throws IOException;
  }

  @FunctionalInterface
  private interface Use<T extends @Nullable Object> {
    T apply(NioFile file) throws IOException;
  }
}
