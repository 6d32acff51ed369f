package dev.gyre.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.wire.KnownField;
import dev.gyre.http.wire.Syntax;
import java.net.URI;
import java.util.Set;

/**
 * What a client sends. It is immutable.
 *
 * <p>The client adds Host unless it is set, and decides between Content-Length and
 * Transfer-Encoding itself. A Content-Length that is set counts only as the length of a body that
 * has none of its own.
 */
public final class ClientRequest {
  private static final Set<String> IDEMPOTENT =
      Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE", "QUERY");

  private final String method;
  private final URI uri;
  private final Headers headers;
  final Origin origin;
  final String target;
  final Body body;

  private ClientRequest(
      String method, URI uri, Origin origin, String target, Headers headers, Body body) {
    this.method = method;
    this.uri = uri;
    this.origin = origin;
    this.target = target;
    this.headers = headers;
    this.body = body;
  }

  /**
   * A request with no body yet.
   *
   * @throws IllegalArgumentException unless the method is a token and the URI is http or https
   */
  public static ClientRequest of(String method, URI uri) {
    check("A method", Syntax.TOKEN, method);
    Origin origin = Origin.of(uri);
    URI ascii = URI.create(uri.toASCIIString());
    String path = ascii.getRawPath().isEmpty() ? "/" : ascii.getRawPath();
    String target = ascii.getRawQuery() == null ? path : path + "?" + ascii.getRawQuery();
    return new ClientRequest(method, uri, origin, target, Headers.NONE, Body.empty());
  }

  public static ClientRequest get(URI uri) {
    return of("GET", uri);
  }

  public static ClientRequest post(URI uri, Body body) {
    return of("POST", uri).withBody(body);
  }

  public String method() {
    return method;
  }

  public URI uri() {
    return uri;
  }

  public Headers headers() {
    return headers;
  }

  /** As {@link Headers#with}. */
  public ClientRequest withHeader(String name, String value) {
    return withHeaders(headers.with(name, value));
  }

  /** As {@link Headers#plus}. */
  public ClientRequest plusHeader(String name, String value) {
    return withHeaders(headers.plus(name, value));
  }

  /** With these headers in place of all that it has. */
  public ClientRequest withHeaders(Headers headers) {
    Framing.declaredIn(headers.fields);
    return new ClientRequest(method, uri, origin, target, headers, body);
  }

  public ClientRequest withBody(Body body) {
    return new ClientRequest(method, uri, origin, target, headers, requireNonNull(body));
  }

  /**
   * Sends this in place of the URI's path and query: {@code host:port} for CONNECT, a whole URI for
   * a proxy, or a target that is being forwarded.
   */
  public ClientRequest withTarget(String target) {
    check("A target", Syntax.TARGET, target);
    return new ClientRequest(method, uri, origin, target, headers, body);
  }

  @Override
  public String toString() {
    return method + " " + uri;
  }

  /** Whether sending it twice is both possible and harmless. */
  boolean canBeRepeated() {
    return IDEMPOTENT.contains(method) && hasRepeatableBody();
  }

  boolean hasRepeatableBody() {
    return body.content instanceof Content.Fixed || body.content instanceof Content.File;
  }

  /** Whether it would have the connection to itself afterwards, which HTTP/2 cannot give. */
  boolean takesOver() {
    return method.equals("CONNECT") || headers.fields.has(KnownField.UPGRADE);
  }

  /** For the Host header. */
  String authority() {
    return headers.get("Host").orElseGet(origin::authority);
  }

  /** The same request, as a proxy of plain HTTP takes it. */
  ClientRequest through(Origin proxy) {
    String absolute = target.startsWith("/") ? origin + target : target;
    return new ClientRequest(method, uri, proxy, absolute, headers.with("Host", authority()), body);
  }

  private static void check(String what, Syntax syntax, String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException(what + " cannot be empty");
    }
    int bad = syntax.firstOutsider(text);
    if (bad >= 0) {
      throw new IllegalArgumentException(
          "%s cannot have U+%04X, as at index %d".formatted(what, text.codePointAt(bad), bad));
    }
  }
}
