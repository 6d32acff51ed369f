package dev.gyre.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.http.wire.Head;
import dev.gyre.loop.io.StreamHandle;
import java.util.Arrays;
import java.util.Optional;

/** A request that a server has received. */
public final class Request extends IncomingMessage {
  private static final Object[] NONE = {};

  final Exchange exchange;

  /** A type, its value, the next type, and so on. There are few. */
  private Object[] attachments = NONE;

  Request(Exchange exchange, Head head, IncomingBody body, int maxBodySize) {
    super(head, body, maxBodySize);
    this.exchange = exchange;
  }

  public String method() {
    return head.line().method();
  }

  /** As it was sent, like Node's {@code url}: {@code /search?q=a%20b}. */
  public String target() {
    return head.line().text();
  }

  /**
   * The target's path, still percent-encoded and with any {@code ..} in it: check it before it
   * names a file. It is empty for CONNECT, and {@code *} for the server as a whole.
   */
  public String path() {
    String target = target();
    int query = target.indexOf('?');
    String path = query < 0 ? target : target.substring(0, query);
    if (path.startsWith("/") || path.equals("*")) {
      return path;
    }
    int authority = path.indexOf("://");
    if (authority < 0) {
      return "";
    }
    int slash = path.indexOf('/', authority + "://".length());
    return slash < 0 ? "/" : path.substring(slash);
  }

  /** What follows the target's {@code ?}, still percent-encoded. */
  public Optional<String> query() {
    String target = target();
    int query = target.indexOf('?');
    return query < 0 ? Optional.empty() : Optional.of(target.substring(query + 1));
  }

  /** Whether the client asks for another protocol: see {@link Response#upgrade}. */
  public boolean isUpgrade() {
    return head.asksForUpgrade();
  }

  /**
   * The stream that the request came on, for its addresses or certificates: a TcpSocket, a
   * TlsSocket, or what was given to {@link HttpServer#serve}. Do not read from it or write to it.
   */
  public StreamHandle connection() {
    return exchange.socket();
  }

  /**
   * Adds a listener that runs once if the client leaves, or the connection fails, before the
   * response is all written. A client that has only ended its side looks the same, so a response
   * that comes within {@link HttpServer#setHalfCloseTimeout} is still sent.
   */
  public void onAbort(Runnable listener) {
    exchange.onAbort(listener);
  }

  /**
   * Adds a listener that runs once if the server begins to shut down while the response is
   * unfinished, or while the connection that it took over is open. It should bring that to an end.
   */
  public void onShutdown(Runnable listener) {
    exchange.onShutdown(listener);
  }

  /**
   * The response that the server would give if a handler threw this: 500, or 400, 408 or 413 if the
   * request's body is to blame. It also reports the fault as the server would.
   */
  public Response responseTo(Throwable thrown) {
    return exchange.failed(thrown);
  }

  /**
   * Keeps a value with this request, in place of any of that type: a filter's way to pass it on.
   */
  public <T> Request attach(Class<T> type, T value) {
    attachments = Arrays.copyOf(attachments, attachments.length + 2);
    attachments[attachments.length - 2] = type;
    attachments[attachments.length - 1] = type.cast(requireNonNull(value));
    return this;
  }

  public <T> Optional<T> attached(Class<T> type) {
    for (int at = attachments.length - 2; at >= 0; at -= 2) {
      if (attachments[at] == type) {
        return Optional.of(type.cast(attachments[at + 1]));
      }
    }
    return Optional.empty();
  }

  @Override
  public String toString() {
    return method() + " " + target();
  }
}
