package dev.gyre.loop.backend.nio;

import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.ListenChannel;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** A listening socket. */
final class NioListener extends NioSocket<ServerSocketChannel> implements ListenChannel {
  private final SocketAddress bound;

  NioListener(NioBackend backend, ServerSocketChannel socket, SocketAddress bound) {
    super(backend, socket);
    this.bound = bound;
  }

  @Override
  protected boolean attempt(ChannelOperation operation) {
    SocketChannel accepted = NioErrors.call("accept", socket::accept);
    if (accepted != null) {
      ((ChannelOperation.Accept) operation).accepted =
          NioNetwork.setUp(accepted, "accept", () -> new NioStream(backend, accepted));
    }
    return accepted != null;
  }

  @Override
  protected void closeDescriptor() {
    if (bound instanceof UnixDomainSocketAddress unix) {
      var _ = unix.getPath().toFile().delete();
    }
    super.closeDescriptor();
    backend.releaseClosedChannels();
  }
}
