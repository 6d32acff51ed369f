package dev.gyre.node.fs;

import static dev.gyre.node.fs.PathGuard.Use.ALIAS;
import static dev.gyre.node.fs.PathGuard.Use.READ;
import static dev.gyre.node.fs.PathGuard.Use.READ_NAME;
import static dev.gyre.node.fs.PathGuard.Use.READ_WRITE;
import static dev.gyre.node.fs.PathGuard.Use.WRITE;
import static dev.gyre.node.fs.PathGuard.Use.WRITE_NAME;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.FileSystemStat;
import dev.gyre.loop.backend.OpenFlags;
import dev.gyre.loop.backend.RawNames;
import dev.gyre.loop.backend.TreeCalls;
import dev.gyre.loop.fs.AsyncFiles;
import dev.gyre.loop.fs.FileChange;
import dev.gyre.loop.fs.FileWatcher;
import dev.gyre.node.access.AccessDeniedException;
import dev.gyre.node.path.HostPaths;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.file.CopyOption;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The one way from a program's paths to the system. Each call resolves them against a working
 * directory, asks the permissions, and names them in a failure as the program wrote them. The calls
 * block, and are safe from any thread.
 */
public final class ProgramFiles {
  private static final int COPY_EXCLUSIVE = 1;
  private static final int COPY_CLONE_ONLY = 4;
  private static final int MAY_WRITE = 2;

  private final Storage storage;
  private final FileCalls calls;
  private final Supplier<String> cwd;

  ProgramFiles(Storage storage, Supplier<String> cwd) {
    this.storage = storage;
    this.cwd = cwd;
    calls = storage.calls;
  }

  /** Not normalised: only the system knows where ".." leads after a link. */
  public String absolute(String path) {
    if (path.isEmpty() || new File(path).isAbsolute()) {
      return path;
    }
    // On Windows a path can have a root without a drive, or a drive without a root.
    return File.separatorChar == '/' ? cwd.get() + '/' + path : HostPaths.resolve(cwd.get(), path);
  }

  RandomGenerator randomNames() {
    return calls.randomNames();
  }

  public Descriptor open(String path, int flags, int permissions) {
    int access = flags & OpenFlags.ACCMODE;
    boolean changes = (flags & (OpenFlags.CREAT | OpenFlags.TRUNC)) != 0;
    PathGuard.Use use =
        access == OpenFlags.WRONLY
            ? WRITE
            : access == OpenFlags.RDONLY && !changes ? READ : READ_WRITE;
    return call(
        "open",
        use,
        path,
        at -> new DiskDescriptor(storage, storage.open.open(at, flags, permissions), at),
        ClassPathMount::open);
  }

  public FileStat stat(String path) {
    return call("stat", READ, path, calls::stat, ClassPathMount::stat);
  }

  public FileStat lstat(String path) {
    return call("lstat", READ_NAME, path, calls::lstat, ClassPathMount::stat);
  }

  /** Null if there is nothing at the path. */
  public @Nullable FileStat find(String path, boolean followLink) {
    try {
      return followLink ? stat(path) : lstat(path);
    } catch (SystemException failure) {
      if (failure.code() == ErrorCode.ENOENT || failure.code() == ErrorCode.ENOTDIR) {
        return null;
      }
      throw failure;
    }
  }

  /** One of {@link FileStat}'s types, or 0 for what is missing or out of reach. */
  public int typeOf(String path, boolean followLink) {
    try {
      return (followLink ? stat(path) : lstat(path)).mode() & FileStat.TYPE_MASK;
    } catch (SystemException | AccessDeniedException _) {
      return 0;
    }
  }

  public FileSystemStat statfs(String path) {
    return call("statfs", READ, path, calls::statfs, refusing(ErrorCode.ENOTSUP));
  }

  public void access(String path, int mode) {
    PathGuard.Use use = (mode & MAY_WRITE) == 0 ? READ : READ_WRITE;
    this.<Object>call(
        "access", use, path, done(at -> calls.access(at, mode)), ClassPathMount::stat);
  }

  public String realpath(String path) {
    try {
      return call(
          "realpath", READ, path, at -> calls.tree().realpath(at), ClassPathMount::realpath);
    } catch (SystemException failure) {
      if (failure.code() != ErrorCode.ENOENT
          || typeOf(path, true) == 0
          || typeOf(path, false) != FileStat.SYMBOLIC_LINK) {
        throw failure;
      }
      // A link such as /dev/stdin can end at a pipe, whose name is in no directory.
      String target = HostPaths.resolve(realpath(HostPaths.dirname(path)), readlink(path));
      return typeOf(target, false) == FileStat.SYMBOLIC_LINK ? realpath(target) : target;
    }
  }

  public String readlink(String path) {
    return call(
        "readlink", READ_NAME, path, at -> calls.tree().readlink(at), refusing(ErrorCode.EINVAL));
  }

  public Directory opendir(String path) {
    TreeCalls.Cursor cursor =
        call("opendir", READ, path, at -> calls.tree().opendir(at), ClassPathMount::opendir);
    return new Directory(this, path, storage.open.guard(cursor, cursor::close));
  }

  public void mkdir(String path, int permissions) {
    change("mkdir", WRITE_NAME, path, at -> calls.tree().mkdir(at, permissions));
  }

  public void rmdir(String path) {
    change("rmdir", WRITE_NAME, path, at -> calls.tree().rmdir(at));
  }

  public void unlink(String path) {
    change("unlink", WRITE_NAME, path, at -> calls.tree().unlink(at));
  }

  public void chmod(String path, int permissions) {
    change("chmod", WRITE, path, at -> calls.attributes().chmod(at, permissions));
  }

  public void chown(String path, int user, int group) {
    change("chown", WRITE, path, at -> calls.attributes().chown(at, user, group));
  }

  public void lchown(String path, int user, int group) {
    change("lchown", WRITE_NAME, path, at -> calls.attributes().lchown(at, user, group));
  }

  public void utimes(String path, Instant accessed, Instant modified) {
    change("utime", WRITE, path, at -> calls.attributes().utimes(at, accessed, modified));
  }

  public void lutimes(String path, Instant accessed, Instant modified) {
    change("lutime", WRITE_NAME, path, at -> calls.attributes().lutimes(at, accessed, modified));
  }

  public void rename(String from, String to) {
    name("rename", from, absolute(from), ALIAS, to, at -> calls.tree().rename(absolute(from), at));
  }

  public void link(String from, String to) {
    name("link", from, absolute(from), ALIAS, to, at -> calls.tree().link(absolute(from), at));
  }

  /** The program must be allowed the target too, or its host could be led there. */
  public void symlink(String target, String link) {
    String leadsTo = storage.from(() -> HostPaths.dirname(absolute(link))).absolute(target);
    name("symlink", target, leadsTo, READ_WRITE, link, at -> calls.tree().symlink(target, at));
  }

  /** {@code mode} has Node's COPYFILE flags. */
  public void copyFile(String from, String to, int mode) {
    boolean exclusive = (mode & COPY_EXCLUSIVE) != 0;
    try {
      if ((mode & COPY_CLONE_ONLY) != 0) {
        throw new SystemException(ErrorCode.ENOTSUP, "copyfile");
      }
      call(
          "copyfile",
          READ,
          from,
          done(source -> change("copyfile", WRITE, to, at -> copyOnDisk(source, at, exclusive))),
          (mount, source) -> done(at -> create(at, mount.read(source), exclusive)).apply(to));
    } catch (SystemException failure) {
      throw new SystemException(failure.code(), "copyfile").withPath(from).withDestination(to);
    }
  }

  /** Unlike the other calls, only on the loop's thread. */
  FileWatcher watch(AsyncFiles loopFiles, String path, Consumer<FileChange> listener) {
    return call(
        "watch",
        READ,
        path,
        at -> loopFiles.watch(parse(at, "watch"), listener),
        refusing(ErrorCode.ENOTSUP));
  }

  private void copyOnDisk(String from, String to, boolean exclusive) {
    CopyOption[] options =
        exclusive ? new CopyOption[0] : new CopyOption[] {StandardCopyOption.REPLACE_EXISTING};
    storage.loopFiles.copyFile(parse(from, "copyfile"), parse(to, "copyfile"), options);
  }

  private void create(String path, byte[] contents, boolean exclusive) {
    int flags = OpenFlags.WRONLY | OpenFlags.CREAT | (exclusive ? OpenFlags.EXCL : OpenFlags.TRUNC);
    try (Descriptor file = open(path, flags, 0666)) {
      file.writeAll(ByteBuffer.wrap(contents));
    }
  }

  /**
   * Makes the name {@code to} for the file at {@code source}, which a failure calls {@code from}.
   */
  private void name(
      String syscall,
      String from,
      String source,
      PathGuard.Use use,
      String to,
      Consumer<String> action) {
    try {
      storage.guard.holding(
          true,
          () -> {
            storage.guard.check(use, source);
            change(syscall, WRITE_NAME, to, action);
            return to;
          });
    } catch (SystemException failure) {
      throw failure.withPath(from).withDestination(to);
    }
  }

  private void change(String syscall, PathGuard.Use use, String path, Consumer<String> action) {
    call(syscall, use, path, done(action), refusing(ErrorCode.EROFS));
  }

  private <T> T call(
      String syscall,
      PathGuard.Use use,
      String path,
      Function<String, T> onDisk,
      BiFunction<ClassPathMount, Path, T> onClassPath) {
    String at = absolute(path);
    ClassPathMount mount = storage.classPath;
    Path mounted = mount == null ? null : ClassPathMount.locate(at);
    try {
      if (at.isEmpty() || (mounted != null && use.writes)) {
        throw new SystemException(at.isEmpty() ? ErrorCode.ENOENT : ErrorCode.EROFS, syscall);
      }
      if (mount != null && mounted != null) {
        return onClassPath.apply(mount, mounted);
      }
      return storage.guard.holding(
          false,
          () -> {
            storage.guard.check(use, at);
            return onDisk.apply(at);
          });
    } catch (SystemException failure) {
      throw new SystemException(failure.code(), syscall).withPath(RawNames.asText(path));
    }
  }

  private static Path parse(String path, String syscall) {
    try {
      return Path.of(path);
    } catch (InvalidPathException _) {
      throw new SystemException(ErrorCode.EINVAL, syscall);
    }
  }

  private static Function<String, Object> done(Consumer<String> action) {
    return path -> {
      action.accept(path);
      return path;
    };
  }

  private static <T> BiFunction<ClassPathMount, Path, T> refusing(ErrorCode code) {
    return (_, _) -> {
      throw new SystemException(code, "access");
    };
  }
}
