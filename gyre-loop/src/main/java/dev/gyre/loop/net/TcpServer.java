package dev.gyre.loop.net;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.internal.Listeners;
import dev.gyre.loop.internal.Services;
import java.net.InetAddress;
import java.net.InetSocketAddress;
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
  /** As Node's. */
  private static final int DEFAULT_BACKLOG = 511;

  private final Services services;
  private final Consumer<? super TcpSocket> connectionHandler;
  private @Nullable Acceptor acceptor;
  private @Nullable InetSocketAddress address;
  private @Nullable Runnable listeningListeners;
  private @Nullable Consumer<SystemException> errorListeners;

  private TcpServer(EventLoop loop, Consumer<? super TcpSocket> connectionHandler) {
    super(loop);
    this.services = Services.of(loop);
    this.connectionHandler = connectionHandler;
  }

  /** Creates a server that does not listen yet. */
  public static TcpServer create(EventLoop loop, Consumer<? super TcpSocket> onConnection) {
    return new TcpServer(loop, Services.of(loop).bind(onConnection));
  }

  /** Listens on every address, IPv6 and IPv4. Port 0 lets the system choose. */
  public TcpServer listen(int port) {
    return listen(port, DEFAULT_BACKLOG);
  }

  /** As {@link #listen(int)}, with room for {@code backlog} connections that wait for accept. */
  public TcpServer listen(int port, int backlog) {
    InetSocketAddress anyIpv4 = new InetSocketAddress(InetAddress.ofLiteral("0.0.0.0"), port);
    SystemException error = bind(new InetSocketAddress(InetAddress.ofLiteral("::"), port), backlog);
    boolean noIpv6 =
        error != null
            && (error.code() == ErrorCode.EAFNOSUPPORT || error.code() == ErrorCode.EADDRNOTAVAIL);
    return announce(noIpv6 ? bind(anyIpv4, backlog) : error);
  }

  /**
   * Binds now, and tells {@link #onListening} or {@link #onError} a tick later, so listeners may be
   * added after this call. After an error the server can listen again.
   *
   * @throws IllegalArgumentException if the address is unresolved: see {@link Dns#lookup}
   */
  public TcpServer listen(InetSocketAddress address) {
    return listen(address, DEFAULT_BACKLOG);
  }

  /** As {@link #listen(InetSocketAddress)}, with a backlog other than 511. */
  public TcpServer listen(InetSocketAddress address, int backlog) {
    if (address.isUnresolved()) {
      throw new IllegalArgumentException("Cannot listen on the unresolved address " + address);
    }
    return announce(bind(address, backlog));
  }

  public TcpServer onListening(Runnable listener) {
    listeningListeners = Listeners.add(listeningListeners, services.bind(listener));
    return this;
  }

  /**
   * Adds a listener for failures to listen or accept; without one they are uncaught exceptions.
   * Running out of descriptors is not among them: connections then wait until some are free.
   */
  public TcpServer onError(Consumer<? super SystemException> listener) {
    errorListeners = Listeners.add(errorListeners, services.bind(listener));
    return this;
  }

  /**
   * Where the server listens, with the port that the system chose.
   *
   * @throws IllegalStateException unless it is {@linkplain #isActive listening}
   */
  public InetSocketAddress address() {
    checkOpen();
    if (address == null) {
      throw new IllegalStateException("The server is not listening");
    }
    return address;
  }

  @Override
  protected void release() {
    if (acceptor != null) {
      acceptor.close();
    }
  }

  private @Nullable SystemException bind(InetSocketAddress local, int backlog) {
    checkOpen();
    if (acceptor != null) {
      throw new IllegalStateException("The server already listens on " + address);
    }
    try {
      ListenChannel channel = services.backend().network().listen(local, backlog, Set.of());
      acceptor = new Acceptor(loop(), channel, this::accepted, this::report);
      address = (InetSocketAddress) channel.localAddress();
      setActive(true);
      return null;
    } catch (SystemException error) {
      return error.withAddress(local);
    }
  }

  private TcpServer announce(@Nullable SystemException error) {
    loop()
        .nextTick(
            () -> {
              if (error != null) {
                report(error);
              } else if (listeningListeners != null && !isClosed()) {
                listeningListeners.run();
              }
            });
    return this;
  }

  private void accepted(StreamChannel channel) {
    connectionHandler.accept(new TcpSocket(loop(), channel));
  }

  private void report(SystemException error) {
    Listeners.report(errorListeners, error);
  }
}
