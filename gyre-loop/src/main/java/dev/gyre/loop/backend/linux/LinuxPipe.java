package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gyre.loop.backend.FileSender;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One end of a pipe. The JVM ignores SIGPIPE, so a write with no reader fails with EPIPE. */
class LinuxPipe extends LinuxStream {
  static final CFunction READ = CFunction.returningLong("read");
  static final CFunction WRITE = CFunction.returningLong("write");
  static final CFunction FCNTL = CFunction.returningInt("fcntl");

  private static final CFunction PIPE = CFunction.returningInt("pipe2");
  private static final int F_SETFL = 4;

  final boolean writes;

  LinuxPipe(LinuxBackend backend, int fd, boolean writes) {
    super(backend, fd);
    this.writes = writes;
  }

  /** The reading and the writing descriptor of a new pipe, both blocking. */
  static int[] create(String syscall) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment ends = arena.allocate(JAVA_INT, 2);
      check(PIPE.call(ends.address(), LinuxBackend.CLOEXEC), syscall);
      return ends.toArray(JAVA_INT);
    }
  }

  /** Takes over one end of a new pipe. The other end keeps blocking, as programs expect. */
  static LinuxPipe adopt(LinuxBackend backend, int fd, boolean writes) {
    makeNonBlocking(fd);
    return new LinuxPipe(backend, fd, writes);
  }

  static void makeBlocking(int fd) {
    check(FCNTL.call(fd, F_SETFL, 0), "fcntl");
  }

  static void makeNonBlocking(int fd) {
    check(FCNTL.call(fd, F_SETFL, LinuxBackend.NONBLOCK), "fcntl");
  }

  @Override
  protected long receive(NativeBuffer target) {
    return READ.call(fd, target.address(), target.capacity());
  }

  @Override
  long send(long address, int length) {
    return WRITE.call(fd, address, length);
  }

  /** An inherited pipe or terminal may block, and would then hold a pool thread. */
  @Override
  public final @Nullable FileSender fileSender() {
    return null;
  }

  @Override
  public final void shutdownOutput() {
    if (writes) {
      close();
    }
  }
}
