package dev.gyre.node.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.net.UnixServer;
import dev.gyre.loop.net.UnixSocket;
import java.net.InetSocketAddress;
import java.util.function.Consumer;

/** Makes handles of sockets that are already open: TCP or Unix ones, as their address says. */
public final class Adoption {
  private Adoption() {}

  public static StreamHandle stream(EventLoop loop, StreamChannel channel) {
    EventLoop.Key key = LoopDoor.key(loop, channel);
    return channel.localAddress() instanceof InetSocketAddress
        ? new TcpSocket(key)
        : new UnixSocket(key);
  }

  /** It accepts from now on. */
  public static Handle server(
      EventLoop loop,
      ListenChannel channel,
      Consumer<StreamHandle> onConnection,
      Consumer<SystemException> onError) {
    EventLoop.Key key = LoopDoor.key(loop, channel);
    return channel.localAddress() instanceof InetSocketAddress
        ? TcpServer.create(loop, onConnection).onError(onError).acceptFrom(key)
        : UnixServer.create(loop, onConnection).onError(onError).acceptFrom(key);
  }
}
