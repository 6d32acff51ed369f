package dev.gyre.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.http.Headers;
import dev.gyre.http.Request;
import dev.gyre.http.Response;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request, with what its route matched, and its query, cookies and body decoded on demand. */
public final class WebRequest {
  private static final String FORM = "application/x-www-form-urlencoded";

  private final Request http;
  private final @Nullable PathPattern pattern;
  final List<String> segments;
  private @Nullable Parameters query;
  private boolean readsParts;

  WebRequest(Request http, @Nullable PathPattern pattern, List<String> segments) {
    this.http = http;
    this.pattern = pattern;
    this.segments = segments;
  }

  /** For a filter. Outside a router it has no route and no path parameters. */
  public static WebRequest of(Request request) {
    return request
        .attached(WebRequest.class)
        .orElseGet(() -> new WebRequest(request, null, List.of()));
  }

  /** The request as the server has it: for its body, its connection and its attachments. */
  public Request http() {
    return http;
  }

  public EventLoop loop() {
    return http.loop();
  }

  public Headers headers() {
    return http.headers();
  }

  /** The pattern that matched, such as {@code /users/:id}. */
  public Optional<String> route() {
    return Optional.ofNullable(pattern).map(PathPattern::text);
  }

  /**
   * What {@code :name} or {@code *name} matched, decoded.
   *
   * @throws IllegalArgumentException if the route has no such parameter
   */
  public String param(String name) {
    if (pattern == null) {
      throw new IllegalArgumentException("No route matched, so there is no parameter " + name);
    }
    return pattern.valueOf(name, segments);
  }

  /** As {@link #param}. Anything but a whole number is a 400. */
  public long longParam(String name) {
    return Parameters.number("path parameter", name, param(name));
  }

  public Parameters query() {
    if (query == null) {
      query = new Parameters("query parameter", http.query().orElse(""));
    }
    return query;
  }

  public Optional<String> cookie(String name) {
    return Cookie.find(name, headers().all("Cookie"));
  }

  /** The Content-Type in lower case and without its parameters, or the empty string. */
  public String mediaType() {
    return MediaTypes.of(headers());
  }

  /**
   * The fields of a URL-encoded form, up to the server's limit on bodies. Another type is a 415.
   */
  public Promise<Parameters> form() {
    requireType(FORM);
    return http.bytes().then(bytes -> new Parameters("form field", new String(bytes, ISO_8859_1)));
  }

  /** The parts of a {@code multipart/form-data} body, as they arrive. Another type is a 415. */
  public Multipart multipart() {
    requireType("multipart/form-data");
    readsParts = true;
    return new Multipart(http);
  }

  @Override
  public String toString() {
    return http.toString();
  }

  /** What the route's {@code *} matched. */
  List<String> rest() {
    if (pattern == null || !pattern.hasRest()) {
      throw new IllegalStateException("Static files need a route that ends in /*");
    }
    return pattern.restOf(segments);
  }

  /** Parts that are left unread would hold the connection. A stream may still be made from them. */
  Response finished(Response response) {
    if (readsParts && response.body().inMemory().isPresent()) {
      http.body().close();
    }
    return response;
  }

  private void requireType(String type) {
    if (!mediaType().equals(type)) {
      throw new WebException(415, "The Content-Type must be " + type);
    }
  }
}
