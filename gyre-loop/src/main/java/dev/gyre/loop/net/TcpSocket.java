package dev.gyre.loop.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.io.StreamHandle;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/**
 * A TCP connection. Its addresses and options throw {@link dev.gyre.loop.SystemException} if the
 * system refuses, and IllegalStateException once it is closed.
 */
public final class TcpSocket extends StreamHandle {
  private final StreamChannel channel;

  TcpSocket(EventLoop loop, StreamChannel channel) {
    super(loop, channel);
    this.channel = channel;
  }

  /**
   * Looks {@code host} up, and tries its addresses in turn. If all fail, the promise is rejected
   * with the first failure. Cancel it, or give it a {@link Promise#timeout}, to give up.
   */
  public static Promise<TcpSocket> connect(EventLoop loop, String host, int port) {
    return connect(loop, InetSocketAddress.createUnresolved(host, port));
  }

  /** As {@link #connect(EventLoop, String, int)}; only an unresolved address is looked up. */
  public static Promise<TcpSocket> connect(EventLoop loop, InetSocketAddress address) {
    Connector connector = new Connector(loop, address.getPort());
    return address.isUnresolved()
        ? connector.connect(Dns.lookup(loop, address.getHostString()))
        : connector.connect(List.of(address.getAddress()));
  }

  public InetSocketAddress localAddress() {
    checkOpen();
    return (InetSocketAddress) channel.localAddress();
  }

  public InetSocketAddress remoteAddress() {
    checkOpen();
    return (InetSocketAddress) channel.remoteAddress();
  }

  /** With true, small writes are sent at once: Nagle's algorithm is off. */
  public TcpSocket setNoDelay(boolean noDelay) {
    return set(SocketSetting.NO_DELAY, noDelay ? 1 : 0);
  }

  /** Switches the system's probing of an idle connection on or off. */
  public TcpSocket setKeepAlive(boolean enable) {
    return set(SocketSetting.KEEP_ALIVE, enable ? 1 : 0);
  }

  /** Switches probing on, after {@code idle}: whole seconds from 1 to 32767, or the nearest. */
  public TcpSocket setKeepAlive(Duration idle) {
    int seconds = Math.clamp(idle.toSeconds(), 1, Short.MAX_VALUE);
    return setKeepAlive(true).set(SocketSetting.KEEP_ALIVE_IDLE_SECONDS, seconds);
  }

  /** Closes the connection so that the peer sees ECONNRESET. */
  public void reset() {
    set(SocketSetting.RESET_ON_CLOSE, 1).close();
  }

  private TcpSocket set(SocketSetting setting, int value) {
    checkOpen();
    channel.set(setting, value);
    return this;
  }
}
