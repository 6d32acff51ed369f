package dev.gyre.loop.backend.nio;

import dev.gyre.loop.backend.SocketChannel;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.backend.readiness.PolledChannel;
import java.net.SocketAddress;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;

/** What every kind of socket has. */
abstract class NioSocket<C extends SelectableChannel & NetworkChannel> extends PolledChannel
    implements SocketChannel {
  final NioBackend backend;
  final C socket;

  NioSocket(NioBackend backend, C socket) {
    super(backend);
    this.backend = backend;
    this.socket = socket;
  }

  @Override
  public SocketAddress localAddress() {
    return NioErrors.call("getsockname", socket::getLocalAddress);
  }

  @Override
  public final void set(SocketSetting setting, int value) {
    NioSettings.set(socket, setting, value);
  }

  @Override
  protected final void changeInterest(int from, int to) {
    int inbound = SelectionKey.OP_READ | SelectionKey.OP_ACCEPT;
    // Both mean POLLOUT, and the JDK reports the one that fits the state of the socket.
    int outbound = SelectionKey.OP_CONNECT | SelectionKey.OP_WRITE;
    int wanted = ((to & READABLE) != 0 ? inbound : 0) | ((to & WRITABLE) != 0 ? outbound : 0);
    NioErrors.call(
        "epoll_ctl", () -> socket.register(backend.selector, wanted & socket.validOps(), this));
  }

  @Override
  protected void closeDescriptor() {
    NioErrors.run("close", socket::close);
  }
}
