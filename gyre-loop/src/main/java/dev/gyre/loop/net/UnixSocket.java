package dev.gyre.loop.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.List;

/** A connection over a Unix domain socket. */
public final class UnixSocket extends StreamHandle {
  private final StreamChannel channel;

  /** For Gyre's own modules. */
  public UnixSocket(EventLoop.Key key) {
    super(key);
    channel = LoopDoor.channelOf(this, StreamChannel.class);
  }

  /** Connects to the server at {@code path}. One whose backlog is full gives EAGAIN. */
  public static Promise<UnixSocket> connect(EventLoop loop, Path path) {
    return connect(LoopDoor.key(loop), UnixDomainSocketAddress.of(path));
  }

  /** For Gyre's own modules. */
  public static Promise<UnixSocket> connect(EventLoop.Key key, SocketAddress address) {
    return new Connector<>(key.loop(), null, UnixSocket::new).connect(List.of(address));
  }

  @Override
  public UnixSocket ref() {
    super.ref();
    return this;
  }

  @Override
  public UnixSocket unref() {
    super.unref();
    return this;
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
