package dev.gyre.loop.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection. Its addresses and options throw {@link dev.gyre.loop.SystemException} if the
 * system refuses, and IllegalStateException once it is closed.
 */
public final class TcpSocket extends StreamHandle {
  private final StreamChannel channel;

  /** For Gyre's own modules. */
  public TcpSocket(EventLoop.Key key) {
    super(key);
    channel = LoopDoor.channelOf(this, StreamChannel.class);
  }

  /**
   * Looks {@code host} up, and tries its addresses in turn, giving each a head start of 250 ms. If
   * all fail, the promise is rejected with the first failure. Cancel it, or give it a {@link
   * Promise#timeout}, to give up.
   */
  public static Promise<TcpSocket> connect(EventLoop loop, String host, int port) {
    return connect(loop, InetSocketAddress.createUnresolved(host, port));
  }

  /** As {@link #connect(EventLoop, String, int)}; only an unresolved address is looked up. */
  public static Promise<TcpSocket> connect(EventLoop loop, InetSocketAddress address) {
    return connectFrom(loop, null, address);
  }

  /** As {@link #connect(EventLoop, InetSocketAddress)}, from the resolved address {@code local}. */
  public static Promise<TcpSocket> connect(
      EventLoop loop, InetSocketAddress address, InetSocketAddress local) {
    return connectFrom(loop, Dns.requireResolved(local), address);
  }

  private static Promise<TcpSocket> connectFrom(
      EventLoop loop, @Nullable InetSocketAddress local, InetSocketAddress remote) {
    Connector<TcpSocket> connector = new Connector<>(loop, local, TcpSocket::new);
    if (!remote.isUnresolved()) {
      return connector.connect(List.of(remote));
    }
    return connector.connect(
        Dns.lookup(loop, remote.getHostString())
            .then(found -> alternatingFamilies(found, remote.getPort())));
  }

  /** So that a host with a broken IPv6 route costs one head start, not one for each address. */
  static List<SocketAddress> alternatingFamilies(List<InetAddress> found, int port) {
    List<SocketAddress> ordered = new ArrayList<>();
    int others = 0;
    int firsts = 0;
    for (InetAddress ip : found) {
      boolean ofFirstFamily = ip.getClass() == found.getFirst().getClass();
      int place = ofFirstFamily ? 2 * firsts++ : 2 * others++ + 1;
      ordered.add(Math.min(place, ordered.size()), new InetSocketAddress(ip, port));
    }
    return ordered;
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

  /**
   * Asks for kernel buffers of these sizes, which the system may cap, in place of its own tuning.
   */
  public TcpSocket setBufferSizes(int sendBytes, int receiveBytes) {
    return set(SocketSetting.SEND_BUFFER, sendBytes)
        .set(SocketSetting.RECEIVE_BUFFER, receiveBytes);
  }

  /**
   * Sets the byte that routers read as a packet's class: IPv4's type of service, or IPv6's traffic
   * class. Its two lowest bits are the system's.
   */
  public TcpSocket setTypeOfService(int value) {
    if (value < 0 || value > 0xFF) {
      throw new IllegalArgumentException("A type of service is from 0 to 255, not " + value);
    }
    return set(SocketSetting.TYPE_OF_SERVICE, value);
  }

  /** Closes the connection so that the peer sees ECONNRESET. */
  public void reset() {
    set(SocketSetting.RESET_ON_CLOSE, 1).close();
  }

  @Override
  public TcpSocket ref() {
    super.ref();
    return this;
  }

  @Override
  public TcpSocket unref() {
    super.unref();
    return this;
  }

  @Override
  public String toString() {
    return isClosed()
        ? "TcpSocket[closed]"
        : "TcpSocket[%s, peer %s]"
            .formatted(
                Endpoints.text(this, channel::localAddress),
                Endpoints.text(this, channel::remoteAddress));
  }

  private TcpSocket set(SocketSetting setting, int value) {
    checkOpen();
    channel.set(setting, value);
    return this;
  }
}
