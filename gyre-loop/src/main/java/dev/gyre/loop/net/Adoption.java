package dev.gyre.loop.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.internal.SocketAccess;
import dev.gyre.loop.io.StreamHandle;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Handles for channels that are already open. */
final class Adoption implements SocketAccess {
  @Override
  public StreamHandle stream(EventLoop loop, StreamChannel channel) {
    return channel.localAddress() instanceof InetSocketAddress
        ? new TcpSocket(loop, channel)
        : new UnixSocket(loop, channel);
  }

  @Override
  public Handle server(
      EventLoop loop,
      ListenChannel channel,
      Consumer<StreamHandle> onConnection,
      Consumer<SystemException> onError) {
    return channel.localAddress() instanceof InetSocketAddress
        ? TcpServer.create(loop, onConnection).onError(onError).acceptFrom(channel)
        : UnixServer.create(loop, onConnection).onError(onError).acceptFrom(channel);
  }

  @Override
  public UdpSocket udp(EventLoop loop, DatagramChannel channel) {
    return new UdpSocket(loop, channel);
  }

  @Override
  public Promise<UnixSocket> connectLocally(EventLoop loop, SocketAddress address) {
    return new Connector<>(loop, null, UnixSocket::new).connect(List.of(address));
  }

  @Override
  public @Nullable StreamChannel channelOf(StreamHandle stream) {
    return switch (stream) {
      case TcpSocket socket -> socket.channel;
      case UnixSocket socket -> socket.channel;
      default -> null;
    };
  }
}
