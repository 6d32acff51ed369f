package dev.gyre.loop.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.internal.Services;
import dev.gyre.loop.io.StreamHandle;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.List;

/** A connection over a Unix domain socket. */
public final class UnixSocket extends StreamHandle {
  final StreamChannel channel;

  UnixSocket(EventLoop loop, StreamChannel channel) {
    super(loop, channel);
    this.channel = channel;
    Services.of(loop).owns(this, channel);
  }

  /** Connects to the server at {@code path}. One whose backlog is full gives EAGAIN. */
  public static Promise<UnixSocket> connect(EventLoop loop, Path path) {
    UnixDomainSocketAddress address = UnixDomainSocketAddress.of(path);
    return new Connector<>(loop, null, UnixSocket::new).connect(List.of(address));
  }

  @Override
  public String toString() {
    // Only the server's end has a path.
    String peer = Endpoints.text(this, channel::remoteAddress);
    return "UnixSocket["
        + (peer.isEmpty() ? Endpoints.text(this, channel::localAddress) : peer)
        + "]";
  }
}
