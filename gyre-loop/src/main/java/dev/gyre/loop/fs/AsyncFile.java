package dev.gyre.loop.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.internal.Services;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * An open file. Its calls run on the pool in the order they were made, so writes need not be
 * awaited to land in order, nor before {@link #close}. They cannot be cancelled; while 65,536 are
 * unfinished, more fail with EAGAIN. Leave a buffer alone until its promise settles.
 */
public final class AsyncFile {
  private static final int MAX_UNFINISHED = 1 << 16;

  private final EventLoop loop;
  private final SyncFile file;
  private final CallQueue queue;
  private @Nullable Promise<@Nullable Void> closing;

  AsyncFile(EventLoop loop, SyncFile file) {
    this.loop = loop;
    this.file = file;
    queue = new CallQueue(loop);
  }

  /** The same open file with blocking calls, which do not wait for the ones made here. */
  public SyncFile sync() {
    return file;
  }

  /** Reads at the file's position and advances it. Gives the count, or -1 at the end. */
  public Promise<Integer> read(ByteBuffer into) {
    return call("read", () -> file.read(into));
  }

  /** As {@link #read(ByteBuffer)}, but at {@code position}, leaving the file's own alone. */
  public Promise<Integer> read(ByteBuffer into, long position) {
    return call("read", () -> file.read(into, position));
  }

  /** Writes all that remains in {@code bytes} at the file's position, and advances that. */
  public Promise<@Nullable Void> write(ByteBuffer bytes) {
    return run("write", () -> file.write(bytes));
  }

  /** As {@link #write(ByteBuffer)}, but at {@code position}, leaving the file's own alone. */
  public Promise<@Nullable Void> write(ByteBuffer bytes, long position) {
    return run("write", () -> file.write(bytes, position));
  }

  /** Settles once what was written has reached the device. */
  public Promise<@Nullable Void> fsync() {
    return run("fsync", file::fsync);
  }

  public Promise<FileStatus> stat() {
    return call("fstat", file::stat);
  }

  /** Closes after the earlier calls; later ones fail with EBADF. Repeating it is harmless. */
  public Promise<@Nullable Void> close() {
    Services.of(loop).checkThread();
    if (closing == null) {
      closing = queue.<@Nullable Void>add(returningNull(file::close));
    }
    return closing;
  }

  @Override
  public String toString() {
    return "AsyncFile[" + file.name.text() + "]";
  }

  private Promise<@Nullable Void> run(String syscall, Runnable action) {
    return this.<@Nullable Void>call(syscall, returningNull(action));
  }

  private <T extends @Nullable Object> Promise<T> call(String syscall, Callable<T> call) {
    if (queue.size() >= MAX_UNFINISHED) {
      SystemException full = new SystemException(ErrorCode.EAGAIN, syscall);
      return Promise.<T>reject(loop, full.withPath(file.name.text()));
    }
    return queue.add(call);
  }

  private static Callable<@Nullable Void> returningNull(Runnable action) {
    return () -> {
      action.run();
      return null;
    };
  }
}
