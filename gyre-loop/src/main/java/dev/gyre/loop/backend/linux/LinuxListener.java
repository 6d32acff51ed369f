package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.ListenChannel;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A listening socket. */
final class LinuxListener extends LinuxSocket implements ListenChannel {
  private static final CFunction ACCEPT = CFunction.returningInt("accept4");

  /**
   * accept(2): errors already pending on the new connection are to be treated like EAGAIN. Not a
   * switch, whose table is a class that could not be loaded when descriptors have run out.
   */
  private static final Set<ErrorCode> WORTH_RETRYING =
      EnumSet.of(
          ErrorCode.EAGAIN,
          ErrorCode.ECONNABORTED,
          ErrorCode.EPROTO,
          ErrorCode.ENOPROTOOPT,
          ErrorCode.ENOTSUP,
          ErrorCode.ENETDOWN,
          ErrorCode.ENETUNREACH,
          ErrorCode.ENONET,
          ErrorCode.EHOSTDOWN,
          ErrorCode.EHOSTUNREACH);

  /** Null if another process has bound it, whose file is not this one's to remove. */
  private final @Nullable SocketAddress bound;

  LinuxListener(LinuxBackend backend, int fd, @Nullable SocketAddress bound) {
    super(backend, fd);
    this.bound = bound;
  }

  @Override
  protected boolean attempt(ChannelOperation operation) {
    long accepted = ACCEPT.call(fd, 0, 0, LinuxBackend.CLOEXEC | LinuxBackend.NONBLOCK);
    if (accepted < 0 && WORTH_RETRYING.contains(ErrorCode.ofErrno((int) accepted))) {
      return false;
    }
    int socket = (int) check(accepted, "accept");
    ((ChannelOperation.Accept) operation).accepted =
        bound instanceof InetSocketAddress
            ? backend.tcpConnection(socket)
            : new LinuxStream(backend, socket);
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
}
