package dev.gyre.loop.fs.open;

import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.Guarded;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;

/** An open file that any thread may use or close, as {@link Guarded} describes. */
public final class OpenFile implements AutoCloseable {
  private final FileCalls calls;
  private final int fd;
  final Guarded<Integer> descriptor;

  OpenFile(FileCalls calls, int fd, Guarded<Integer> descriptor) {
    this.calls = calls;
    this.fd = fd;
    this.descriptor = descriptor;
  }

  /** For a descriptor of the whole process, such as standard input: closing leaves that open. */
  public static OpenFile borrow(FileCalls calls, int fd) {
    return new OpenFile(calls, fd, new Guarded<>(fd, _ -> {}));
  }

  public int fd() {
    return fd;
  }

  /** As {@link FileCalls#read}. */
  public int read(ByteBuffer into, long position) {
    return descriptor.call("read", _ -> calls.read(fd, into, position));
  }

  /** As {@link FileCalls#write}. */
  public int write(ByteBuffer from, long position) {
    return descriptor.call("write", _ -> calls.write(fd, from, position));
  }

  public void fsync() {
    descriptor.run("fsync", calls::fsync);
  }

  /** As {@link FileCalls#size}. */
  public long size() {
    return descriptor.call("fstat", _ -> calls.size(fd));
  }

  public FileStat stat() {
    return descriptor.call("fstat", _ -> calls.fstat(fd));
  }

  /** Makes any other call on the descriptor, which stays open until that returns. */
  public void run(String syscall, IntConsumer call) {
    descriptor.run(syscall, call::accept);
  }

  /** Never waits: the last running call closes the descriptor. Closing again does nothing. */
  @Override
  public void close() {
    descriptor.close();
  }
}
