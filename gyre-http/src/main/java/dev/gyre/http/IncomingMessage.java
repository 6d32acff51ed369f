package dev.gyre.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.http.wire.Head;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import java.util.OptionalLong;

/** What a peer sent: the head, and a body that arrives as it is read. The body can be read once. */
public abstract sealed class IncomingMessage permits Request, ClientResponse {
  final Head head;
  final IncomingBody body;
  private final int maxBodySize;

  IncomingMessage(Head head, IncomingBody body, int maxBodySize) {
    this.head = head;
    this.body = body;
    this.maxBodySize = maxBodySize;
  }

  public final EventLoop loop() {
    return body.loop;
  }

  public final HttpVersion version() {
    return switch (head.line().version()) {
      case 20 -> HttpVersion.HTTP_2;
      case 11 -> HttpVersion.HTTP_1_1;
      default -> HttpVersion.HTTP_1_0;
    };
  }

  /**
   * As they were sent: in order, with their case, and repeated ones apart. In HTTP/2 the names are
   * in lower case, a request's authority is its Host, and its cookies are joined.
   */
  public final Headers headers() {
    return new Headers(head.fields());
  }

  /** The length of the body, if the head tells it. */
  public final OptionalLong bodyLength() {
    return head.bodyLength() < 0 ? OptionalLong.empty() : OptionalLong.of(head.bodyLength());
  }

  /**
   * The body as a stream, with no limit on its size. The peer is held back while it is not read. A
   * read is rejected with an {@link HttpException} if the body is malformed or cut short.
   */
  public final ByteSource body() {
    return body;
  }

  /** The whole body, up to the server's or client's {@code setMaxBodySize}. */
  public final Promise<byte[]> bytes() {
    return bytes(maxBodySize);
  }

  /**
   * The whole body. One of more than {@code limit} bytes is rejected with an {@link HttpException},
   * which a server turns into 413 if the handler lets it through.
   *
   * @throws IllegalStateException if the body has been read from
   */
  public final Promise<byte[]> bytes(int limit) {
    if (body.isWanted()) {
      throw new IllegalStateException("The body can be read only once");
    }
    return WholeBody.of(body, head.bodyLength(), Limits.size("The limit", limit, 0));
  }

  /** {@link #bytes()}, as UTF-8. */
  public final Promise<String> text() {
    return bytes().then(bytes -> new String(bytes, UTF_8));
  }

  /**
   * The fields after the body.
   *
   * @throws IllegalStateException if the body has not all arrived: read it first
   */
  public final Headers trailers() {
    if (!body.isComplete()) {
      throw new IllegalStateException("Trailers come after the body: read that first");
    }
    return new Headers(body.trailers());
  }
}
