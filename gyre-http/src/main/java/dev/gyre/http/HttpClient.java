package dev.gyre.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.tls.TlsContext;
import dev.gyre.http.wire.Output;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.door.LoopDoor;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A client of HTTP/1.1 and HTTP/2, with a pool of connections for each origin. Idle ones do not
 * keep the loop alive. It keeps no cookies. It follows redirects, decodes content and retries if
 * told to.
 *
 * {@snippet :
 * var client = HttpClient.create(loop);
 * loop.async(() -> System.out.println(client.get(uri).await().text().await()));
 * }
 */
public final class HttpClient implements AutoCloseable {
  /** When a client speaks HTTP/2. An upgrade or a tunnel always has HTTP/1.1. */
  public enum Http2 {
    NEVER,
    /** With TLS, if the server agrees by ALPN. Protocols that the TlsContext names go first. */
    IF_AGREED,
    /** Also without TLS, to servers that are known to speak it. */
    PRIOR_KNOWLEDGE
  }

  final EventLoop loop;

  /** What connections of HTTP/2 put their writes together in. */
  final Output frames = new Output(0);

  @Nullable TlsContext tls;
  @Nullable Proxy proxy;
  int maxConnections = 256;
  int maxWaiting = 65_536;
  int maxHeaderSize = Limits.HEAD_SIZE;
  int maxBodySize = 64 * 1024 * 1024;
  Duration connectTimeout = Duration.ofSeconds(10);
  Duration responseTimeout = Duration.ofMinutes(5);
  Duration stallTimeout = Duration.ofMinutes(5);
  Duration keepAliveTimeout = Duration.ofSeconds(4);

  private final Map<Pool.Key, Pool> pools = new LinkedHashMap<>();
  private Http2 http2 = Http2.IF_AGREED;
  private int maxRedirects;
  private boolean decodes;
  private @Nullable Retries retries;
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

  /** The default is {@link Http2#IF_AGREED}. */
  public HttpClient setHttp2(Http2 when) {
    return set(() -> http2 = requireNonNull(when));
  }

  /**
   * How many redirects to follow for one request: none. One more rejects the request, as does one
   * from https to http. Another origin gets only headers that cannot be credentials.
   */
  public HttpClient setMaxRedirects(int redirects) {
    return set(() -> maxRedirects = Limits.size("The limit on redirects", redirects, 0));
  }

  /**
   * With true, it asks for gzip or deflate unless Accept-Encoding is set, and decodes them. Such a
   * response has no Content-Encoding or Content-Length, and limits count its decoded bytes.
   */
  public HttpClient setDecoding(boolean decodes) {
    return set(() -> this.decodes = decodes);
  }

  /**
   * Sends a request up to {@code times} more after a network failure, a timeout, or a 408, 429,
   * 502, 503 or 504. The wait starts at up to {@code firstWait} and doubles, or follows
   * Retry-After. A request that may have arrived is repeated only if its method is idempotent or it
   * has an Idempotency-Key. One whose body is a stream never is.
   */
  public HttpClient setRetries(int times, Duration firstWait) {
    return set(
        () ->
            retries =
                new Retries(loop, Limits.size("The retries", times, 0), Limits.time(firstWait)));
  }

  /**
   * Sends requests through the proxy at this http or https URI, which may hold a user and a
   * password. The given hosts, and those under them, are reached directly.
   */
  public HttpClient setProxy(URI uri, String... directHosts) {
    return set(() -> proxy = new Proxy(uri, directHosts));
  }

  /** The most requests in flight to one origin, and so connections: 256. More wait their turn. */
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
    LoopDoor.forHandles(loop).checkThread();
    if (closed) {
      request.body.content.discard();
      throw new IllegalStateException("This HttpClient is closed");
    }
    if (!decodes || request.takesOver()) {
      return sendAndFollow(request);
    }
    // A range of a compressed body could not be decoded.
    boolean asks =
        request.headers().get("Accept-Encoding").or(() -> request.headers().get("Range")).isEmpty();
    return sendAndFollow(asks ? request.withHeader("Accept-Encoding", Decoding.ACCEPTED) : request)
        .then(response -> Decoding.of(response, maxBodySize));
  }

  /** Closes every connection, and rejects what is in flight with a CancellationException. */
  @Override
  public void close() {
    set(() -> closed = true);
    List.copyOf(pools.values()).forEach(Pool::close);
    if (retries != null) {
      retries.cancel();
    }
  }

  Promise<ClientResponse> sendOnce(ClientRequest request) {
    if (closed) {
      return Promise.reject(loop, closing());
    }
    Origin origin = request.origin;
    boolean allowsHttp2 =
        !request.takesOver()
            && (origin.secure() ? http2 != Http2.NEVER : http2 == Http2.PRIOR_KNOWLEDGE);
    ClientRequest sent = request;
    if (proxy != null
        && proxy.isFor(origin)
        && !origin.secure()
        && !allowsHttp2
        && !request.takesOver()) {
      sent = proxy.forwarding(request);
    }
    Call call = new Call(loop, sent);
    pools
        .computeIfAbsent(new Pool.Key(sent.origin, allowsHttp2), key -> new Pool(this, key))
        .submit(call);
    return call.promise();
  }

  void forget(Pool.Key key, Pool pool) {
    pools.remove(key, pool);
  }

  static CancellationException closing() {
    return new CancellationException("The HttpClient was closed");
  }

  private Promise<ClientResponse> sendAndFollow(ClientRequest request) {
    return maxRedirects == 0
        ? sendAndRetry(request)
        : Redirects.follow(request, maxRedirects, this::sendAndRetry);
  }

  private Promise<ClientResponse> sendAndRetry(ClientRequest request) {
    return retries == null ? sendOnce(request) : retries.send(request, this::sendOnce);
  }

  private HttpClient set(Runnable change) {
    LoopDoor.forHandles(loop).checkThread();
    change.run();
    return this;
  }
}
