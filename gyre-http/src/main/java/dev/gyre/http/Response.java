package dev.gyre.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gyre.http.wire.Status;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import dev.gyre.loop.io.StreamHandle;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a server sends. It is immutable, so one whose body can be sent again may be a constant.
 *
 * <p>The server adds Date, Connection and Keep-Alive unless they are set, and decides between
 * Content-Length and Transfer-Encoding itself. A Content-Length that is set counts only as the
 * length of a body that has none of its own, or of an empty one that answers HEAD or is a 304.
 */
public final class Response implements Reply {
  private static final Headers TEXT = Headers.of("Content-Type", "text/plain; charset=utf-8");
  private static final Headers HTML = Headers.of("Content-Type", "text/html; charset=utf-8");
  private static final Headers JSON = Headers.of("Content-Type", "application/json");

  private final int status;
  private final Headers headers;
  final Body body;
  final @Nullable Consumer<? super StreamHandle> takeOver;

  private Response(
      int status, Headers headers, Body body, @Nullable Consumer<? super StreamHandle> takeOver) {
    this.status = status;
    this.headers = headers;
    this.body = body;
    this.takeOver = takeOver;
  }

  /** A response with no body yet. The status is from 200 to 999. */
  public static Response of(int status) {
    return new Response(checkFinal(status), Headers.NONE, Body.empty(), null);
  }

  /** 200, as text/plain in UTF-8. */
  public static Response text(String text) {
    return new Response(200, TEXT, Body.of(text), null);
  }

  /** 200, as text/html in UTF-8. Nothing is escaped. */
  public static Response html(String html) {
    return new Response(200, HTML, Body.of(html), null);
  }

  /** 200, with text that is JSON already. */
  public static Response json(String json) {
    return new Response(200, JSON, Body.of(json), null);
  }

  /**
   * 200, with the file and the type that its extension stands for. If it is absent or a folder, the
   * server answers 404.
   */
  public static Response file(Path path) {
    // Only the extension: the JDK would take a # or ? in the name for the end of a URL's path.
    String name = String.valueOf(path.getFileName());
    int dot = name.lastIndexOf('.');
    String type =
        dot < 0 ? null : URLConnection.guessContentTypeFromName("file" + name.substring(dot));
    Headers headers =
        Headers.of("Content-Type", requireNonNullElse(type, "application/octet-stream"));
    return new Response(200, headers, Body.file(path), null);
  }

  /**
   * 101, after which the connection is {@code takeOver}'s, with no listeners and with any bytes
   * that came early still to be read. If the request {@linkplain Request#isUpgrade asked} for no
   * upgrade, the server answers 426.
   */
  public static Response upgrade(String protocol, Consumer<? super StreamHandle> takeOver) {
    Headers headers = Headers.of("Connection", "Upgrade", "Upgrade", protocol);
    return new Response(101, headers, Body.empty(), requireNonNull(takeOver));
  }

  /** 200 to a CONNECT request, after which the connection is handed over as by {@link #upgrade}. */
  public static Response tunnel(Consumer<? super StreamHandle> takeOver) {
    return new Response(200, Headers.NONE, Body.empty(), requireNonNull(takeOver));
  }

  public int status() {
    return status;
  }

  public Headers headers() {
    return headers;
  }

  public Body body() {
    return body;
  }

  /** Whether it is an {@link #upgrade} or a {@link #tunnel}, whose status and body are fixed. */
  public boolean takesOver() {
    return takeOver != null;
  }

  public Response withStatus(int status) {
    checkOrdinary("status");
    return new Response(checkFinal(status), headers, body, null);
  }

  /** As {@link Headers#with}. */
  public Response withHeader(String name, String value) {
    return withHeaders(headers.with(name, value));
  }

  /** As {@link Headers#plus}. */
  public Response plusHeader(String name, String value) {
    return withHeaders(headers.plus(name, value));
  }

  /** With these headers in place of all that it has. */
  public Response withHeaders(Headers headers) {
    return new Response(status, requireNonNull(headers), body, takeOver);
  }

  public Response withBody(Body body) {
    checkOrdinary("body");
    return new Response(status, headers, requireNonNull(body), null);
  }

  /** With its body {@linkplain Body#transformed transformed}, and without a Content-Length. */
  public Response transformBody(UnaryOperator<ByteSource> change) {
    return withBody(body.transformed(change)).withHeaders(headers.without("Content-Length"));
  }

  @Override
  public Reply map(Function<? super Response, ? extends Reply> change) {
    return change.apply(this);
  }

  @Override
  public Reply recover(Function<? super Throwable, ? extends Reply> substitute) {
    return this;
  }

  @Override
  public Promise<Response> toPromise(EventLoop loop) {
    return Promise.resolve(loop, this);
  }

  @Override
  public String toString() {
    return "Response[" + status + "]";
  }

  static Response plain(int status) {
    return text(Status.phrase(status)).withStatus(status);
  }

  private void checkOrdinary(String part) {
    if (takeOver != null) {
      throw new IllegalStateException("An upgrade or a tunnel takes no other " + part);
    }
  }

  private static int checkFinal(int status) {
    if (status < 200 || status > 999) {
      throw new IllegalArgumentException("A status is from 200 to 999, not " + status);
    }
    return status;
  }
}
