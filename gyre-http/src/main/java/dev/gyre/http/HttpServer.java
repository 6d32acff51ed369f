package dev.gyre.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.tls.TlsContext;
import dev.gyre.http.tls.TlsSocket;
import dev.gyre.http.wire.Output;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.worker.LoopGroup;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A server of HTTP/1.1 and HTTP/2. Set its limits before it serves.
 *
 * {@snippet :
 * HttpServer.create(loop, request -> Response.text("Hello, World!")).listen(8080);
 * }
 */
public final class HttpServer implements AutoCloseable {
  final Handler handler;
  final HeadWriter heads;
  final ServerFaults faults;
  final Stalls stalls = new Stalls();

  /** Shared, so that an idle connection owns no buffer. */
  final Output output = new Output(4096);

  /** The same for HTTP/2, which may write while a handler of HTTP/1.1 runs. */
  final Output frames = new Output(0);

  boolean http2 = true;
  int maxStreams = 100;
  int maxHeaderSize = Limits.HEAD_SIZE;
  int maxBodySize = 1024 * 1024;
  Duration headersTimeout = Duration.ofSeconds(60);
  Duration requestTimeout = Duration.ofMinutes(5);
  Duration keepAliveTimeout = Duration.ofSeconds(5);
  Duration sendTimeout = Duration.ofSeconds(60);
  Duration halfCloseTimeout = Duration.ofSeconds(30);

  private final EventLoop loop;
  private final TcpServer listener;
  private final Set<Served> connections = new LinkedHashSet<>();
  private final Set<Exchange> upgraded = new LinkedHashSet<>();
  private final Set<StreamHandle> inHandshake = new LinkedHashSet<>();
  private final List<Deferred<@Nullable Void>> awaitingShutdown = new ArrayList<>();
  private @Nullable TlsContext tls;
  private @Nullable Timeout grace;
  private Duration shutdownTimeout = Duration.ofSeconds(30);
  private boolean shuttingDown;

  private HttpServer(EventLoop loop, Handler handler) {
    this.loop = loop;
    this.handler = handler;
    listener = TcpServer.create(loop, this::serve);
    faults = new ServerFaults(loop);
    heads = new HeadWriter(loop);
    heads.advertise(keepAliveTimeout);
  }

  /** Creates a server that does not listen yet. */
  public static HttpServer create(EventLoop loop, Handler handler) {
    return new HttpServer(loop, requireNonNull(handler));
  }

  /**
   * Serves one port on every loop of a group. {@code servers} runs once on each loop, and creates
   * that loop's server. {@link LoopGroup#drain} shuts them down gracefully.
   *
   * @return the address, with the port that the system chose
   */
  public static InetSocketAddress listen(
      LoopGroup group, InetSocketAddress address, Function<EventLoop, HttpServer> servers) {
    return GroupServers.listen(group, address, servers);
  }

  /** Makes it an HTTPS server. */
  public HttpServer setTls(TlsContext context) {
    return set(() -> tls = requireNonNull(context));
  }

  /**
   * Whether it speaks HTTP/2, as it does at first: with TLS if ALPN chooses that, and without TLS
   * to a client that starts with it. Protocols that the TlsContext names go before this setting.
   */
  public HttpServer setHttp2(boolean enabled) {
    return set(() -> http2 = enabled);
  }

  /** The most requests that one connection of HTTP/2 has in flight: 100. */
  public HttpServer setMaxStreams(int streams) {
    return set(() -> maxStreams = Limits.size("The limit on streams", streams, 1));
  }

  /** The most bytes in a request's first line and headers, or its trailers: 16 KiB. Then 431. */
  public HttpServer setMaxHeaderSize(int bytes) {
    return set(() -> maxHeaderSize = Limits.headSize(bytes));
  }

  /** The most that {@link Request#bytes()} and {@link Request#text} take: 1 MiB. Then 413. */
  public HttpServer setMaxBodySize(int bytes) {
    return set(() -> maxBodySize = Limits.size("The limit on bodies", bytes, 0));
  }

  /** How long a request's head may take to arrive: 60 s. Then 408. */
  public HttpServer setHeadersTimeout(Duration timeout) {
    return set(() -> headersTimeout = Limits.time(timeout));
  }

  /** How long a whole request may take to arrive: 300 s. Then 408. */
  public HttpServer setRequestTimeout(Duration timeout) {
    return set(() -> requestTimeout = Limits.time(timeout));
  }

  /** How long clients are told that an idle connection stays open: 5 s. It gets a second more. */
  public HttpServer setKeepAliveTimeout(Duration timeout) {
    return set(
        () -> {
          keepAliveTimeout = Limits.time(timeout);
          heads.advertise(keepAliveTimeout);
        });
  }

  /** How long a client may take nothing of a response: 60 s. It is cut off within twice that. */
  public HttpServer setSendTimeout(Duration timeout) {
    return set(() -> sendTimeout = Limits.time(timeout));
  }

  /**
   * How long a response may stay silent once the client has closed or ended its side: 30 s. Then
   * the connection is closed; within twice that, if the response has sent something meanwhile.
   */
  public HttpServer setHalfCloseTimeout(Duration timeout) {
    return set(() -> halfCloseTimeout = Limits.time(timeout));
  }

  /**
   * The most memory that responses may hold while their clients do not read: a quarter of the heap.
   * Then the clients that have taken nothing for longest are cut off, as long as more than 64 wait.
   */
  public HttpServer setMaxUnsentSize(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("The limit on unsent bytes cannot be negative: " + bytes);
    }
    return set(() -> stalls.limit = bytes);
  }

  /** How long {@link #shutdown} waits before it closes the connections that are left: 30 s. */
  public HttpServer setShutdownTimeout(Duration timeout) {
    return set(() -> shutdownTimeout = Limits.time(timeout));
  }

  /**
   * Adds a listener for what a handler or a response's body throws. With none, that is logged to
   * the {@link System.Logger} named {@code dev.gyre.http}.
   */
  public HttpServer onHandlerError(BiConsumer<? super Request, ? super Throwable> listener) {
    faults.onHandlerError(listener);
    return this;
  }

  /**
   * Adds a listener for what clients do wrong, which is otherwise not reported: an {@link
   * HttpException}, a TlsException, or the {@link SystemException} of a socket.
   */
  public HttpServer onClientError(Consumer<? super Throwable> listener) {
    faults.onClientError(listener);
    return this;
  }

  /** As {@link TcpServer#onError}. */
  public HttpServer onError(Consumer<? super SystemException> listener) {
    this.listener.onError(listener);
    return this;
  }

  /** As {@link TcpServer#onListening}. */
  public HttpServer onListening(Runnable listener) {
    this.listener.onListening(listener);
    return this;
  }

  /** As {@link TcpServer#onClose}: it runs when the server has stopped listening for good. */
  public HttpServer onClose(Runnable listener) {
    this.listener.onClose(listener);
    return this;
  }

  /** Lets the listening server keep the loop alive again, as it does at first. */
  public HttpServer ref() {
    listener.ref();
    return this;
  }

  /** Lets the loop end although the server listens. Open connections still keep it alive. */
  public HttpServer unref() {
    listener.unref();
    return this;
  }

  public boolean hasRef() {
    return listener.hasRef();
  }

  /** As {@link TcpServer#listen(int)}. */
  public HttpServer listen(int port) {
    listener.listen(port);
    return this;
  }

  /** As {@link TcpServer#listen(InetSocketAddress)}. */
  public HttpServer listen(InetSocketAddress address) {
    listener.listen(address);
    return this;
  }

  /** As {@link TcpServer#address}. */
  public InetSocketAddress address() {
    return listener.address();
  }

  public EventLoop loop() {
    return loop;
  }

  /**
   * Serves a connection that something else accepted: {@code UnixServer.create(loop,
   * server::serve)}. Once the server is closed or shutting down, it closes the connection.
   */
  public void serve(StreamHandle connection) {
    if (connection.loop() != loop) {
      throw new IllegalArgumentException("The connection belongs to another event loop");
    }
    if (shuttingDown) {
      connection.close();
    } else if (tls == null) {
      speakHttp(withoutDelay(connection));
    } else {
      inHandshake.add(connection);
      TlsSocket.accept(
              withoutDelay(connection), http2 ? tls.orApplicationProtocols("h2", "http/1.1") : tls)
          .then(
              secure -> handshakeEnded(connection, () -> speakHttp(secure)),
              failure -> handshakeEnded(connection, () -> faults.ofClient(failure)));
    }
  }

  /**
   * Stops listening, answers the requests that have come, and closes each connection as it falls
   * idle. It ends event streams and WebSockets, and runs the listeners of {@link
   * Request#onShutdown}. The promise is fulfilled when no connection is left, upgraded or not.
   */
  public Promise<@Nullable Void> shutdown() {
    Deferred<@Nullable Void> done = new Deferred<@Nullable Void>(loop);
    awaitingShutdown.add(done);
    if (!shuttingDown) {
      shuttingDown = true;
      listener.close();
      grace = loop.setTimeout(this::endGrace, shutdownTimeout);
      List.copyOf(connections).forEach(Served::hurry);
      upgraded.forEach(Exchange::hurry);
    }
    finishShutdownIfEmpty();
    return done.promise();
  }

  /** Stops listening and closes every connection now, but for those that were upgraded. */
  @Override
  public void close() {
    listener.close();
    shuttingDown = true;
    inHandshake.forEach(StreamHandle::close);
    List.copyOf(connections).forEach(Served::close);
    upgraded.clear();
    finishShutdownIfEmpty();
  }

  boolean isShuttingDown() {
    return shuttingDown;
  }

  void forget(Served connection) {
    connections.remove(connection);
    finishShutdownIfEmpty();
  }

  void adoptUpgraded(Exchange exchange) {
    upgraded.add(exchange);
    exchange
        .socket()
        .onClose(
            () -> {
              upgraded.remove(exchange);
              finishShutdownIfEmpty();
            });
  }

  void speakHttp2(StreamHandle stream) {
    Http2ServerConnection connection = new Http2ServerConnection(this, stream);
    connections.add(connection);
    connection.start();
  }

  private void speakHttp(StreamHandle stream) {
    if (Http2Link.isChosenFor(stream)) {
      speakHttp2(stream);
    } else {
      ServerConnection connection = new ServerConnection(this, stream);
      connections.add(connection);
      connection.start();
    }
  }

  private void endGrace() {
    upgraded.forEach(exchange -> exchange.socket().close());
    close();
  }

  private boolean handshakeEnded(StreamHandle transport, Runnable next) {
    next.run();
    inHandshake.remove(transport);
    return finishShutdownIfEmpty();
  }

  private boolean finishShutdownIfEmpty() {
    boolean empty = connections.isEmpty() && inHandshake.isEmpty() && upgraded.isEmpty();
    if (empty && shuttingDown) {
      if (grace != null) {
        grace.clear();
      }
      for (Deferred<@Nullable Void> done : awaitingShutdown) {
        done.resolve(null);
      }
      awaitingShutdown.clear();
    }
    return empty;
  }

  private HttpServer set(Runnable change) {
    LoopDoor.forHandles(loop).checkThread();
    change.run();
    return this;
  }

  /** Responses are put together here, so the kernel need not wait for more. */
  private static StreamHandle withoutDelay(StreamHandle connection) {
    return connection instanceof TcpSocket tcp ? tcp.setNoDelay(true) : connection;
  }
}
