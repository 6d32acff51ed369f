package dev.gyre.loop.internal;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.net.UdpSocket;
import dev.gyre.loop.net.UnixSocket;
import java.net.SocketAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How other modules make handles of sockets that they have opened or been sent, and back. */
public interface SocketAccess {
  Hidden<SocketAccess> INSTANCE = new Hidden<>(TcpSocket.class);

  static SocketAccess get() {
    return INSTANCE.get();
  }

  /** A TcpSocket or a UnixSocket, as its address says. */
  StreamHandle stream(EventLoop loop, StreamChannel channel);

  /** A TcpServer or a UnixServer, which accepts from now on. */
  Handle server(
      EventLoop loop,
      ListenChannel channel,
      Consumer<StreamHandle> onConnection,
      Consumer<SystemException> onError);

  UdpSocket udp(EventLoop loop, DatagramChannel channel);

  /** For any kind of Unix address that the back end knows. */
  Promise<UnixSocket> connectLocally(EventLoop loop, SocketAddress address);

  /** Null for a stream that is no TcpSocket or UnixSocket. */
  @Nullable StreamChannel channelOf(StreamHandle stream);
}
