package dev.gyre.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.tls.TlsContext;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.door.LoopDoor;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP/1.1 client with a pool of connections for each origin. Idle ones do not keep the loop
 * alive. It follows no redirects, keeps no cookies and decodes no content.
 *
 * {@snippet :
 * var client = HttpClient.create(loop);
 * loop.async(() -> System.out.println(client.get(uri).await().text().await()));
 * }
 */
public final class HttpClient implements AutoCloseable {
  final EventLoop loop;
  @Nullable TlsContext tls;
  int maxConnections = 256;
  int maxWaiting = 65_536;
  int maxHeaderSize = Limits.HEAD_SIZE;
  int maxBodySize = 64 * 1024 * 1024;
  Duration connectTimeout = Duration.ofSeconds(10);
  Duration responseTimeout = Duration.ofMinutes(5);
  Duration stallTimeout = Duration.ofMinutes(5);
  Duration keepAliveTimeout = Duration.ofSeconds(4);

  private final Map<Origin, Pool> pools = new LinkedHashMap<>();
  private boolean closed;

  private HttpClient(EventLoop loop) {
    this.loop = loop;
  }

  public static HttpClient create(EventLoop loop) {
    LoopDoor.forHandles(loop).checkThread();
    return new HttpClient(loop);
  }

  /** What https connections trust and present. The default is {@link TlsContext#defaultClient}. */
  public HttpClient setTls(TlsContext context) {
    return set(() -> tls = requireNonNull(context));
  }

  /** The most connections to one origin: 256. More requests wait their turn. */
  public HttpClient setMaxConnections(int perOrigin) {
    return set(() -> maxConnections = Limits.size("The limit on connections", perOrigin, 1));
  }

  /** The most requests that wait for a connection to one origin: 65,536. More are rejected. */
  public HttpClient setMaxWaiting(int perOrigin) {
    return set(() -> maxWaiting = Limits.size("The limit on waiting requests", perOrigin, 0));
  }

  /** The most bytes in a response's first line and headers, or its trailers: 16 KiB. */
  public HttpClient setMaxHeaderSize(int bytes) {
    return set(() -> maxHeaderSize = Limits.headSize(bytes));
  }

  /** The most that {@link ClientResponse#bytes()} and {@link ClientResponse#text} take: 64 MiB. */
  public HttpClient setMaxBodySize(int bytes) {
    return set(() -> maxBodySize = Limits.size("The limit on bodies", bytes, 0));
  }

  /** How long the look-up, the connection and the TLS handshake may take together: 10 s. */
  public HttpClient setConnectTimeout(Duration timeout) {
    return set(() -> connectTimeout = Limits.time(timeout));
  }

  /** How long a response's head may take to come, once the request is all sent: 300 s. */
  public HttpClient setResponseTimeout(Duration timeout) {
    return set(() -> responseTimeout = Limits.time(timeout));
  }

  /** How long a body may stand still, be it for the server or for its reader: 300 s. */
  public HttpClient setStallTimeout(Duration timeout) {
    return set(() -> stallTimeout = Limits.time(timeout));
  }

  /** The longest that a connection stays idle: 4 s. A server's Keep-Alive header can shorten it. */
  public HttpClient setKeepAliveTimeout(Duration timeout) {
    return set(() -> keepAliveTimeout = Limits.time(timeout));
  }

  public EventLoop loop() {
    return loop;
  }

  /** Sends {@link ClientRequest#get}. */
  public Promise<ClientResponse> get(URI uri) {
    return send(ClientRequest.get(uri));
  }

  /**
   * The promise is fulfilled when the response's head has come, whatever its status. Cancelling it,
   * or giving it a {@link Promise#timeout}, stops the request wherever it is.
   *
   * @throws IllegalStateException if the client is closed
   */
  public Promise<ClientResponse> send(ClientRequest request) {
    Call call = new Call(loop, request);
    if (closed) {
      request.body.content.discard();
      throw new IllegalStateException("This HttpClient is closed");
    }
    pools.computeIfAbsent(request.origin, origin -> new Pool(this, origin)).submit(call);
    return call.promise();
  }

  /** Closes every connection, and rejects what is in flight with a CancellationException. */
  @Override
  public void close() {
    set(() -> closed = true);
    List.copyOf(pools.values()).forEach(Pool::close);
  }

  void forget(Origin origin, Pool pool) {
    pools.remove(origin, pool);
  }

  private HttpClient set(Runnable change) {
    LoopDoor.forHandles(loop).checkThread();
    change.run();
    return this;
  }
}
