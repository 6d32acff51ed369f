package dev.gyre.loop.internal;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A descriptor that any thread may use or close. Its number is given back only once no call uses
 * it, and later calls fail with EBADF, so none can reach the next file to get that number.
 */
public final class OpenFile implements AutoCloseable {
  private final FileCalls calls;
  private final int fd;
  private final Consumer<OpenFile> release;

  // Guarded by this.
  private int users;
  private boolean closed;

  OpenFile(FileCalls calls, int fd, Consumer<OpenFile> release) {
    this.calls = calls;
    this.fd = fd;
    this.release = release;
  }

  /** For a descriptor of the whole process, such as standard input: closing leaves that open. */
  public static OpenFile borrow(FileCalls calls, int fd) {
    return new OpenFile(calls, fd, _ -> {});
  }

  public int fd() {
    return fd;
  }

  /** As {@link FileCalls#read}. */
  public int read(ByteBuffer into, long position) {
    return use("read", () -> calls.read(fd, into, position));
  }

  /** As {@link FileCalls#write}. */
  public int write(ByteBuffer from, long position) {
    return use("write", () -> calls.write(fd, from, position));
  }

  public void fsync() {
    this.<@Nullable Void>use(
        "fsync",
        () -> {
          calls.fsync(fd);
          return null;
        });
  }

  /** As {@link FileCalls#size}. */
  public long size() {
    return use("fstat", () -> calls.size(fd));
  }

  public FileStat stat() {
    return use("fstat", () -> calls.fstat(fd));
  }

  /** Never waits: the last running call closes the descriptor. Closing again does nothing. */
  @Override
  public void close() {
    if (markClosed()) {
      release.accept(this);
    }
  }

  private <T extends @Nullable Object> T use(String syscall, Supplier<T> call) {
    enter(syscall);
    try {
      return call.get();
    } finally {
      if (leave()) {
        release.accept(this);
      }
    }
  }

  private synchronized void enter(String syscall) {
    if (closed) {
      throw new SystemException(ErrorCode.EBADF, syscall);
    }
    users++;
  }

  private synchronized boolean leave() {
    return --users == 0 && closed;
  }

  private synchronized boolean markClosed() {
    boolean first = !closed;
    closed = true;
    return first && users == 0;
  }
}
