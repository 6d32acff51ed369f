package dev.gyre.http;

import dev.gyre.http.wire.Head;
import dev.gyre.loop.io.StreamHandle;
import java.util.Optional;

/** A request that a server has received. */
public final class Request extends IncomingMessage {
  private final Exchange exchange;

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
    String path = target().split("\\?", 2)[0];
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
    String[] parts = target().split("\\?", 2);
    return parts.length == 2 ? Optional.of(parts[1]) : Optional.empty();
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
    return exchange.connection.socket;
  }

  /**
   * Adds a listener that runs once if the client leaves, or the connection fails, before the
   * response is all written. A client that has only ended its side looks the same, so a response
   * that comes within {@link HttpServer#setHalfCloseTimeout} is still sent.
   */
  public void onAbort(Runnable listener) {
    exchange.onAbort(listener);
  }

  @Override
  public String toString() {
    return method() + " " + target();
  }
}
