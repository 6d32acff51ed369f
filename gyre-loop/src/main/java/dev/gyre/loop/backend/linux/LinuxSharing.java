package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.OpenFlags;
import dev.gyre.loop.backend.Sharing;
import dev.gyre.loop.backend.SocketChannel;
import dev.gyre.loop.backend.StreamChannel;

/** Makes channels of descriptors that come from other processes. */
final class LinuxSharing implements Sharing {
  private static final int F_GETFL = 3;

  private final LinuxBackend backend;

  LinuxSharing(LinuxBackend backend) {
    this.backend = backend;
  }

  @Override
  public Link link() {
    int[] ends = LinuxProcesses.socketPair();
    return new Link(new LinuxCourier(backend, ends[0]), ends[1]);
  }

  @Override
  public Courier courier(int fd) {
    requireType(fd, LinuxNetwork.SOCK_STREAM);
    return new LinuxCourier(backend, InheritedStreams.duplicate(fd));
  }

  @Override
  public StreamChannel adoptStream(int fd) {
    if (LinuxPipes.typeOf(fd) == FileStat.FIFO) {
      long access = check(LinuxPipe.FCNTL.call(fd, F_GETFL), "fcntl") & OpenFlags.ACCMODE;
      return LinuxPipe.adopt(backend, fd, access == OpenFlags.WRONLY);
    }
    requireType(fd, LinuxNetwork.SOCK_STREAM);
    LinuxPipe.makeNonBlocking(fd);
    return new LinuxStream(backend, fd);
  }

  @Override
  public ListenChannel adoptListener(int fd, int backlog) {
    check(LinuxNetwork.LISTEN.call(fd, backlog), "listen");
    LinuxPipe.makeNonBlocking(fd);
    return new LinuxListener(backend, fd, null);
  }

  @Override
  public DatagramChannel adoptDatagram(int fd) {
    requireType(fd, LinuxNetwork.SOCK_DGRAM);
    LinuxPipe.makeNonBlocking(fd);
    return new LinuxDatagram(backend, fd);
  }

  @Override
  public int descriptorOf(SocketChannel socket) {
    return ((Descriptor) socket).fd;
  }

  /** Opened again, a pipe has flags of its own. A socket's are shared, and not relied on here. */
  @Override
  public int copyForChild(StreamChannel stream) {
    int fd = descriptorOf(stream);
    int copy =
        stream instanceof LinuxPipe pipe
            ? LinuxPipes.openNonBlocking("/proc/self/fd/" + fd, pipe.writes)
            : InheritedStreams.duplicate(fd);
    LinuxPipe.makeBlocking(copy);
    return copy;
  }

  @Override
  public Shelf shelf() {
    return new LinuxShelf();
  }

  /** Takes over a socket of whichever kind. */
  SocketChannel adopt(int fd) {
    if (backend.settings.typeOf(fd) == LinuxNetwork.SOCK_DGRAM) {
      return adoptDatagram(fd);
    }
    LinuxPipe.makeNonBlocking(fd);
    return backend.settings.isListening(fd)
        ? new LinuxListener(backend, fd, null)
        : new LinuxStream(backend, fd);
  }

  private void requireType(int fd, int type) {
    if (backend.settings.typeOf(fd) != type) {
      throw new SystemException(ErrorCode.EINVAL, "open");
    }
  }
}
