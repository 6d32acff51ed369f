package dev.gyre.loop.backend.epoll;

import static dev.gyre.loop.backend.epoll.CFunction.check;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.ListenChannel;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;

/** A listening socket. */
final class LinuxListener extends LinuxSocket implements ListenChannel {
  private static final CFunction ACCEPT = CFunction.returningInt("accept4");

  private final SocketAddress bound;

  LinuxListener(EpollBackend backend, int fd, SocketAddress bound) {
    super(backend, fd);
    this.bound = bound;
  }

  @Override
  protected boolean attempt(ChannelOperation operation) {
    long accepted = ACCEPT.call(fd, 0, 0, EpollBackend.CLOEXEC | EpollBackend.NONBLOCK);
    if (accepted < 0 && isWorthRetrying(ErrorCode.ofErrno((int) accepted))) {
      return false;
    }
    ((ChannelOperation.Accept) operation).accepted =
        new LinuxStream(backend, (int) check(accepted, "accept"));
    return true;
  }

  @Override
  protected void closeDescriptor() {
    // The file first: once the socket is closed, another process may bind the same path.
    if (bound instanceof UnixDomainSocketAddress unix) {
      var _ = unix.getPath().toFile().delete();
    }
    super.closeDescriptor();
  }

  /** accept(2): errors already pending on the new connection are to be treated like EAGAIN. */
  private static boolean isWorthRetrying(ErrorCode code) {
    return switch (code) {
      case EAGAIN, ECONNABORTED, EPROTO, ENOPROTOOPT, ENOTSUP -> true;
      case ENETDOWN, ENETUNREACH, ENONET, EHOSTDOWN, EHOSTUNREACH -> true;
      default -> false;
    };
  }
}
