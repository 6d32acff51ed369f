package dev.gyre.http;

import dev.gyre.http.wire.Head;
import dev.gyre.loop.io.StreamHandle;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A response that a client has received. Read its body to the end, which frees the connection for
 * another request, or close the body.
 */
public final class ClientResponse extends IncomingMessage {
  private final URI uri;
  private final @Nullable StreamHandle upgraded;

  ClientResponse(
      URI uri, Head head, IncomingBody body, int maxBodySize, @Nullable StreamHandle upgraded) {
    super(head, body, maxBodySize);
    this.uri = uri;
    this.upgraded = upgraded;
  }

  /** Where it came from: the request's URI, or where the last redirect led. */
  public URI uri() {
    return uri;
  }

  public int status() {
    return head.line().status();
  }

  /** The phrase after the status, which may be empty, and in HTTP/2 always is. */
  public String reason() {
    return head.line().text();
  }

  /**
   * After a 101, or a 2xx to CONNECT: the connection, with no listeners and with any bytes that
   * came early still to be read. It is the caller's to close.
   *
   * @throws IllegalStateException after any other response
   */
  public StreamHandle upgraded() {
    if (upgraded == null) {
      throw new IllegalStateException("The server did not upgrade: it answered " + status());
    }
    return upgraded;
  }

  @Override
  public String toString() {
    return "ClientResponse[" + status() + "]";
  }
}
