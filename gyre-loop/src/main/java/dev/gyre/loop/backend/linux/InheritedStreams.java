package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.backend.readiness.BlockingStream;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;

/**
 * Uses a standard stream without blocking and without setting O_NONBLOCK on it. That flag is shared
 * with System.out, the shell and the rest of a pipeline, whose calls would start to fail.
 */
final class InheritedStreams {

  private static final CFunction POLL = CFunction.returningInt("poll");
  private static final int F_DUPFD_CLOEXEC = 1030;

  private static final int POLLIN = 1;
  private static final int POLLOUT = 4;

  private InheritedStreams() {}

  static StreamChannel open(LinuxBackend backend, int fd) {
    boolean writes = fd != 0;
    int type = LinuxPipes.typeOf(fd);
    if (type == FileStat.SOCKET) {
      return new SharedSocket(backend, duplicate(fd), writes);
    }
    if (type == FileStat.FIFO || LinuxTerminal.canReopen(fd)) {
      int watched = duplicate(fd);
      try {
        int own = LinuxPipes.openNonBlocking("/proc/self/fd/" + fd, writes);
        return new Reopened(backend, watched, own, writes);
      } catch (SystemException _) {
        // It belongs to another user, or there is no /proc.
        if (!writes) {
          return new SharedInput(backend, watched);
        }
        Descriptor.close(watched);
      }
    }
    return new BlockingStream(backend, writes, buffer -> transfer(fd, writes, buffer), () -> {});
  }

  /** Each channel needs a number of its own in the epoll set. */
  static int duplicate(int fd) {
    return (int) check(LinuxPipe.FCNTL.call(fd, F_DUPFD_CLOEXEC, 3), "dup");
  }

  /** Blocks, even if another process has made the descriptor non-blocking. */
  private static int transfer(int fd, boolean writes, ByteBuffer buffer) {
    while (true) {
      try {
        return writes
            ? LinuxFiles.INSTANCE.write(fd, buffer, FileCalls.CURRENT_POSITION)
            : LinuxFiles.INSTANCE.read(fd, buffer, FileCalls.CURRENT_POSITION);
      } catch (SystemException failure) {
        if (failure.code() != ErrorCode.EAGAIN) {
          throw failure;
        }
      }
      isReady(fd, writes, -1);
    }
  }

  private static boolean isReady(int fd, boolean writes, int waitMillis) {
    try (Arena arena = Arena.ofConfined()) {
      long pollfd = arena.allocateFrom(JAVA_INT, fd, writes ? POLLOUT : POLLIN).address();
      return check(POLL.call(pollfd, 1, waitMillis), "poll") > 0;
    }
  }

  /** Reads only what has come. A read that waited on a thread would take a later reader's input. */
  private static final class SharedInput extends LinuxPipe {
    SharedInput(LinuxBackend backend, int fd) {
      super(backend, fd, false);
    }

    @Override
    protected long receive(NativeBuffer target) {
      return isReady(fd, false, 0) ? super.receive(target) : Errno.EAGAIN;
    }
  }

  /**
   * Opened again, a pipe or terminal has flags of its own. Epoll still watches the original: a FIFO
   * that is opened after its last writer has left never reports the hang-up.
   */
  private static final class Reopened extends LinuxPipe {
    private final int own;

    Reopened(LinuxBackend backend, int watched, int own, boolean writes) {
      super(backend, watched, writes);
      this.own = own;
    }

    @Override
    protected long receive(NativeBuffer target) {
      return READ.call(own, target.address(), target.capacity());
    }

    @Override
    long send(long address, int length) {
      return WRITE.call(own, address, length);
    }

    @Override
    protected void closeDescriptor() {
      super.closeDescriptor();
      close(own);
    }
  }

  /** A socket cannot be opened again, but each call asks not to wait. */
  private static final class SharedSocket extends LinuxPipe {
    SharedSocket(LinuxBackend backend, int fd, boolean writes) {
      super(backend, fd, writes);
    }

    @Override
    protected long receive(NativeBuffer target) {
      return receiveFromSocket(target);
    }

    @Override
    long send(long address, int length) {
      return writes ? sendToSocket(address, length) : ErrorCode.EBADF.errno();
    }
  }
}
