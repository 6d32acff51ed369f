package dev.gyre.loop.backend.linux;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.Pipes;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.backend.TerminalDevice;
import org.jspecify.annotations.Nullable;

/** Opens pipes and FIFOs. */
final class LinuxPipes implements Pipes {
  private static final int O_WRONLY = 1;
  private static final int O_NOCTTY = 0x100;

  private final LinuxBackend backend;

  LinuxPipes(LinuxBackend backend) {
    this.backend = backend;
  }

  @Override
  public Ends pair() {
    int[] ends = LinuxPipe.create("pipe");
    return new Ends(
        LinuxPipe.adopt(backend, ends[0], false), LinuxPipe.adopt(backend, ends[1], true));
  }

  @Override
  public StreamChannel openFifo(String path, boolean writes) {
    int fd = openNonBlocking(path, writes);
    try {
      if (typeOf(fd) != FileStat.FIFO) {
        throw new SystemException(ErrorCode.EINVAL, "open");
      }
      return new LinuxPipe(backend, fd, writes);
    } catch (SystemException failure) {
      Descriptor.close(fd);
      throw failure;
    }
  }

  @Override
  public StreamChannel standardStream(int fd) {
    return InheritedStreams.open(backend, fd);
  }

  @Override
  public @Nullable TerminalDevice terminal(int fd) {
    return LinuxTerminal.isTerminal(fd) ? new LinuxTerminal(fd) : null;
  }

  static int openNonBlocking(String path, boolean writes) {
    return LinuxFiles.INSTANCE.open(
        path, (writes ? O_WRONLY : 0) | O_NOCTTY | LinuxBackend.NONBLOCK, 0);
  }

  static int typeOf(int fd) {
    return LinuxFiles.INSTANCE.fstat(fd).mode() & FileStat.TYPE_MASK;
  }
}
