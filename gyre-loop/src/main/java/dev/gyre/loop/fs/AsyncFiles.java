package dev.gyre.loop.fs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.NamedWork;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Files, on the loop's thread pool.
 *
 * {@snippet :
 * loop.files().readString(Path.of("index.html")).thenAccept(System.out::println);
 * }
 *
 * <p>Each call holds one pool thread while it runs, and calls run side by side, in no fixed order.
 * Every failure, a bad argument too, is a rejection. {@link Promise#cancel} withdraws a call that
 * has not begun. Leave an array alone until its promise settles.
 */
public final class AsyncFiles {
  private final EventLoop loop;
  private final HandleHost services;
  private final SyncFiles sync;
  private final Watches watches;

  /** For Gyre's own modules. */
  public AsyncFiles(EventLoop.Key key) {
    loop = key.loop();
    services = LoopDoor.forHandles(loop);
    FileCalls calls = services.backend().files();
    Opener opener = new Opener(calls);
    services.atClose(opener::closeAll);
    sync = new SyncFiles(calls, opener);
    watches = new Watches(loop, services, sync);
  }

  /** The same calls, blocking. */
  public SyncFiles sync() {
    return sync;
  }

  /** See {@link SyncFiles#open(Path, OpenOption...)}. */
  public Promise<AsyncFile> open(Path path, OpenOption... options) {
    OpenOption[] given = options.clone();
    return call("open", path, () -> new AsyncFile(loop, sync.open(path, given)));
  }

  /** See {@link SyncFiles#open(Path, int, OpenOption...)}. */
  public Promise<AsyncFile> open(Path path, int permissions, OpenOption... options) {
    OpenOption[] given = options.clone();
    return call("open", path, () -> new AsyncFile(loop, sync.open(path, permissions, given)));
  }

  /**
   * The same open file with calls on the pool: for one that a pool job has opened by {@link #sync}.
   */
  public AsyncFile adopt(SyncFile file) {
    return new AsyncFile(loop, file);
  }

  /** Describes a file, or what a symbolic link leads to. */
  public Promise<FileStatus> stat(Path path) {
    return call("stat", path, () -> sync.stat(path));
  }

  /** Describes a file, or a symbolic link itself. */
  public Promise<FileStatus> lstat(Path path) {
    return call("lstat", path, () -> sync.lstat(path));
  }

  /** Reads a file or pipe to its end. More than 1 GiB fails with EFBIG. */
  public Promise<byte[]> readBytes(Path path) {
    return call("readBytes", path, () -> sync.readBytes(path));
  }

  /** As {@link #readBytes(Path)}, with another limit. */
  public Promise<byte[]> readBytes(Path path, int maxBytes) {
    return call("readBytes", path, () -> sync.readBytes(path, maxBytes));
  }

  /** As {@link #readBytes(Path)}, decoded as UTF-8. What is malformed becomes U+FFFD. */
  public Promise<String> readString(Path path) {
    return call("readString", path, () -> sync.readString(path));
  }

  /** Replaces the contents of a file, which is created if need be. */
  public Promise<@Nullable Void> writeBytes(Path path, byte[] bytes) {
    return run("writeBytes", path, () -> sync.writeBytes(path, bytes));
  }

  /** As {@link #writeBytes}, in UTF-8. */
  public Promise<@Nullable Void> writeString(Path path, String text) {
    return run("writeString", path, () -> sync.writeString(path, text));
  }

  /** Adds to the end of a file, which is created if need be. */
  public Promise<@Nullable Void> appendBytes(Path path, byte[] bytes) {
    return run("appendBytes", path, () -> sync.appendBytes(path, bytes));
  }

  /** As {@link #appendBytes}, in UTF-8. */
  public Promise<@Nullable Void> appendString(Path path, String text) {
    return run("appendString", path, () -> sync.appendString(path, text));
  }

  /** Fails unless the file exists and this process may use it in all these ways. */
  public Promise<@Nullable Void> access(Path path, AccessMode... modes) {
    AccessMode[] given = modes.clone();
    return run("access", path, () -> sync.access(path, given));
  }

  /** Describes the file system that holds {@code path}. */
  public Promise<FileSystemStatus> statfs(Path path) {
    return call("statfs", path, () -> sync.statfs(path));
  }

  /** Lists a directory, sorted by name. More than 1,048,576 entries fail with EFBIG. */
  public Promise<List<DirectoryEntry>> readdir(Path path) {
    return call("readdir", path, () -> sync.readdir(path));
  }

  /** As {@link #readdir(Path)}, with another limit. */
  public Promise<List<DirectoryEntry>> readdir(Path path, int maxEntries) {
    return call("readdir", path, () -> sync.readdir(path, maxEntries));
  }

  /** Opens a directory to be read in batches. One that is left open is closed with the loop. */
  public Promise<AsyncDirectory> opendir(Path path) {
    return call("opendir", path, () -> new AsyncDirectory(loop, sync.opendir(path)));
  }

  /** Makes a directory in one that exists. */
  public Promise<@Nullable Void> mkdir(Path path) {
    return run("mkdir", path, () -> sync.mkdir(path));
  }

  /** As {@link #mkdir(Path)}, with these permissions less the umask. */
  public Promise<@Nullable Void> mkdir(Path path, int permissions) {
    return run("mkdir", path, () -> sync.mkdir(path, permissions));
  }

  /** Makes a directory and those above it, as far as they do not exist. */
  public Promise<@Nullable Void> mkdirs(Path path) {
    return run("mkdirs", path, () -> sync.mkdirs(path));
  }

  /** Makes a directory for its owner alone, named {@code prefix} and something random. */
  public Promise<Path> mkdtemp(Path directory, String prefix) {
    return call("mkdtemp", directory, () -> sync.mkdtemp(directory, prefix));
  }

  /** As {@link #mkdtemp}, for a file that is open to read and write. Closing does not delete it. */
  public Promise<AsyncFile> mkstemp(Path directory, String prefix) {
    return call("mkstemp", directory, () -> new AsyncFile(loop, sync.mkstemp(directory, prefix)));
  }

  /** Removes an empty directory. */
  public Promise<@Nullable Void> rmdir(Path path) {
    return run("rmdir", path, () -> sync.rmdir(path));
  }

  /** Removes the name of a file or a symbolic link. */
  public Promise<@Nullable Void> unlink(Path path) {
    return run("unlink", path, () -> sync.unlink(path));
  }

  /** Renames in one step, replacing {@code to}. Across file systems it fails with EXDEV. */
  public Promise<@Nullable Void> rename(Path from, Path to) {
    return run("rename", from, () -> sync.rename(from, to));
  }

  /** See {@link SyncFiles#copyFile}. */
  public Promise<@Nullable Void> copyFile(Path from, Path to, CopyOption... options) {
    CopyOption[] given = options.clone();
    return run("copyFile", from, () -> sync.copyFile(from, to, given));
  }

  /**
   * Gives a file another name. The order is that of {@code ln}, not of {@code Files.createLink}.
   */
  public Promise<@Nullable Void> link(Path existing, Path link) {
    return run("link", existing, () -> sync.link(existing, link));
  }

  /** Makes a symbolic link. A relative {@code target} counts from the directory of {@code link}. */
  public Promise<@Nullable Void> symlink(Path target, Path link) {
    return run("symlink", target, () -> sync.symlink(target, link));
  }

  /** The target of a symbolic link, which need not exist. */
  public Promise<Path> readlink(Path path) {
    return call("readlink", path, () -> sync.readlink(path));
  }

  /** The absolute path of a file, with no symbolic link, "." or ".." in it. */
  public Promise<Path> realpath(Path path) {
    return call("realpath", path, () -> sync.realpath(path));
  }

  /** Cuts a file short, or extends it with zeros. */
  public Promise<@Nullable Void> truncate(Path path, long length) {
    return run("truncate", path, () -> sync.truncate(path, length));
  }

  /** Sets the permission bits, such as {@code 0644}. */
  public Promise<@Nullable Void> chmod(Path path, int permissions) {
    return run("chmod", path, () -> sync.chmod(path, permissions));
  }

  /** Sets the owner and the group. An id of -1 leaves that one as it is. */
  public Promise<@Nullable Void> chown(Path path, long userId, long groupId) {
    return run("chown", path, () -> sync.chown(path, userId, groupId));
  }

  /** As {@link #chown}, for a symbolic link itself. */
  public Promise<@Nullable Void> lchown(Path path, long userId, long groupId) {
    return run("lchown", path, () -> sync.lchown(path, userId, groupId));
  }

  /** Sets the times of last access and change. Null leaves that one as it is. */
  public Promise<@Nullable Void> utimes(
      Path path, @Nullable Instant accessed, @Nullable Instant modified) {
    return run("utimes", path, () -> sync.utimes(path, accessed, modified));
  }

  /** As {@link #utimes}, for a symbolic link itself. */
  public Promise<@Nullable Void> lutimes(
      Path path, @Nullable Instant accessed, @Nullable Instant modified) {
    return run("lutimes", path, () -> sync.lutimes(path, accessed, modified));
  }

  /**
   * Reports changes to a file, or to the entries of a directory but not to what is below those, as
   * the system tells of them. It is watching when this returns. A file is watched by name, so it
   * may be replaced, or deleted and made again. With libc, a write through another name of the file
   * is reported too. When the directory itself is deleted, the watcher closes.
   *
   * @throws dev.gyre.loop.SystemException if the path does not exist or cannot be watched
   */
  public FileWatcher watch(Path path, Consumer<? super FileChange> listener) {
    return watches.start(path, services.<FileChange>bind(listener::accept));
  }

  /**
   * Reports changes that stat shows, looking every {@code interval}. Unlike {@link #watch} it works
   * on network file systems, and for a path that does not exist yet. The promise is fulfilled after
   * the first look: what changes from then on is reported.
   */
  public Promise<FileWatcher> poll(
      Path path, Duration interval, Consumer<? super StatusChange> listener) {
    return StatusPoll.start(
        loop, sync, path, interval, services.<StatusChange>bind(listener::accept));
  }

  private <T> Promise<T> call(String name, Path path, Callable<T> call) {
    return loop.queueWork(new NamedWork<>(WorkKind.FILE, name, path, call));
  }

  private Promise<@Nullable Void> run(String name, Path path, Runnable action) {
    return loop.queueWork(
        new NamedWork<@Nullable Void>(
            WorkKind.FILE,
            name,
            path,
            () -> {
              action.run();
              return null;
            }));
  }
}
