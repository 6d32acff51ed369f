package dev.gyre.loop.net;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.door.LoopDoor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Accepts TCP connections. Closing it stops that, and leaves the accepted ones open.
 *
 * {@snippet :
 * TcpServer.create(loop, socket -> socket.pipe(socket)).listen(7000);
 * }
 */
public final class TcpServer extends Handle {
  private final Listening listening;
  private final Set<SocketSetting> switchedOn = EnumSet.noneOf(SocketSetting.class);

  private TcpServer(EventLoop loop, Consumer<? super TcpSocket> onConnection) {
    super(LoopDoor.key(loop));
    listening =
        new Listening(
            this, channel -> onConnection.accept(new TcpSocket(LoopDoor.key(loop, channel))));
  }

  /** Creates a server that does not listen yet. */
  public static TcpServer create(EventLoop loop, Consumer<? super TcpSocket> onConnection) {
    return new TcpServer(loop, Objects.requireNonNull(onConnection));
  }

  /**
   * Before listening: lets other servers with this option share the port. Linux spreads the load.
   */
  public TcpServer setReusePort(boolean reuse) {
    return set(SocketSetting.REUSE_PORT, reuse);
  }

  /** Before listening: makes an IPv6 address take no IPv4 connections. */
  public TcpServer setIpv6Only(boolean only) {
    return set(SocketSetting.IPV6_ONLY, only);
  }

  /** Listens on every address, IPv6 and IPv4. Port 0 lets the system choose. */
  public TcpServer listen(int port) {
    return listen(port, Listening.DEFAULT_BACKLOG);
  }

  /** As {@link #listen(int)}, with room for {@code backlog} connections that wait for accept. */
  public TcpServer listen(int port, int backlog) {
    InetSocketAddress anyIpv4 = new InetSocketAddress(InetAddress.ofLiteral("0.0.0.0"), port);
    SystemException error = bind(new InetSocketAddress(InetAddress.ofLiteral("::"), port), backlog);
    boolean noIpv6 =
        error != null
            && (error.code() == ErrorCode.EAFNOSUPPORT
                || error.code() == ErrorCode.EADDRNOTAVAIL
                || error.code() == ErrorCode.ENOTSUP);
    setActive(listening.announce(noIpv6 ? bind(anyIpv4, backlog) : error));
    return this;
  }

  /**
   * Binds now, and tells {@link #onListening} or {@link #onError} a tick later, so listeners may be
   * added after this call. After an error the server can listen again.
   *
   * @throws IllegalArgumentException if the address is unresolved: see {@link Dns#lookup}
   */
  public TcpServer listen(InetSocketAddress address) {
    return listen(address, Listening.DEFAULT_BACKLOG);
  }

  /** As {@link #listen(InetSocketAddress)}, with a backlog other than 511. */
  public TcpServer listen(InetSocketAddress address, int backlog) {
    setActive(listening.announce(bind(Dns.requireResolved(address), backlog)));
    return this;
  }

  public TcpServer onListening(Runnable listener) {
    listening.onListening(listener);
    return this;
  }

  /**
   * Adds a listener for failures to listen or accept; without one they are uncaught exceptions.
   * Running out of descriptors is not among them: connections then wait until some are free.
   */
  public TcpServer onError(Consumer<? super SystemException> listener) {
    listening.onError(listener);
    return this;
  }

  /**
   * Where the server listens, with the port that the system chose.
   *
   * @throws IllegalStateException unless it is {@linkplain #isActive listening}
   */
  public InetSocketAddress address() {
    checkOpen();
    return (InetSocketAddress) listening.address();
  }

  @Override
  public TcpServer ref() {
    super.ref();
    return this;
  }

  @Override
  public TcpServer unref() {
    super.unref();
    return this;
  }

  @Override
  public String toString() {
    return "TcpServer[" + listening + "]";
  }

  @Override
  protected void release() {
    listening.close();
  }

  /** For Gyre's own modules. */
  public TcpServer acceptFrom(EventLoop.Key key) {
    listening.acceptFrom(LoopDoor.channelOf(key, ListenChannel.class));
    setActive(true);
    return this;
  }

  private @Nullable SystemException bind(InetSocketAddress local, int backlog) {
    checkOpen();
    return listening.bind(local, backlog, switchedOn);
  }

  private TcpServer set(SocketSetting setting, boolean on) {
    checkOpen();
    if (isActive()) {
      throw new IllegalStateException("Set this option before the server listens");
    }
    var _ = on ? switchedOn.add(setting) : switchedOn.remove(setting);
    return this;
  }
}
