package dev.gyre.http;

import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.KnownField;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Undoes a response's gzip or deflate, a piece for each read. The JDK's streams block, so they run
 * in an async function, on input that awaits.
 */
final class Decoding implements IncomingBody.Supply {
  static final String ACCEPTED = "gzip, deflate";

  private static final Set<String> CODINGS = Set.of("gzip", "x-gzip", "deflate");

  private final class Arrivals extends InputStream {
    private ByteBuffer piece = ByteBuffer.allocate(0);

    /** Waits for a byte, unless the body has ended. */
    boolean hasMore() {
      while (!piece.hasRemaining()) {
        ByteBuffer next = coded.read().await();
        if (next == null) {
          return false;
        }
        piece = next;
      }
      return true;
    }

    @Override
    public int read() {
      return hasMore() ? piece.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      if (!hasMore()) {
        return -1;
      }
      int count = Math.min(length, piece.remaining());
      piece.get(into, offset, count);
      return count;
    }
  }

  private final IncomingBody coded;
  private final boolean isGzip;
  private final Arrivals arrivals = new Arrivals();
  private @Nullable InputStream decoder;
  private boolean busy;

  private Decoding(IncomingBody coded, boolean isGzip) {
    this.coded = coded;
    this.isGzip = isGzip;
  }

  /** A coding that is not known is left as it is, with its header. So is a part of a body. */
  static ClientResponse of(ClientResponse response, int maxBodySize) {
    List<String> codings = response.headers().tokens("Content-Encoding");
    String coding = codings.size() == 1 ? codings.getFirst().toLowerCase(Locale.ROOT) : "";
    if (!CODINGS.contains(coding) || response.status() == 206 || response.head.bodyLength() == 0) {
      return response;
    }
    Fields fields =
        response.head.fields().without("Content-Encoding").without(KnownField.CONTENT_LENGTH);
    Decoding decoding = new Decoding(response.body, !coding.equals("deflate"));
    return new ClientResponse(
        response.uri(),
        new Head(response.head.line(), fields, Head.CHUNKED),
        new IncomingBody(response.loop(), decoding),
        maxBodySize,
        null);
  }

  @Override
  public void bodyWanted(IncomingBody plain) {
    if (busy || !plain.isAwaited()) {
      return;
    }
    busy = true;
    var _ =
        plain
            .loop
            .async(() -> decodePiece(plain))
            .recover(
                reason -> {
                  plain.fail(reason);
                  coded.close();
                  return null;
                });
  }

  @Override
  public void bodyClosed(IncomingBody plain) {
    coded.close();
  }

  private void decodePiece(IncomingBody plain) {
    try {
      byte[] piece = new byte[Outlet.PIECE];
      int count = decoder().read(piece);
      if (count > 0) {
        busy = false;
        plain.add(ByteBuffer.wrap(piece, 0, count).slice());
        return;
      }
      decoder().close();
      // Reading to the end frees the connection, and finds the trailers.
      if (arrivals.hasMore()) {
        throw new IOException("Other bytes follow it");
      }
      plain.complete(coded.trailers());
    } catch (IOException malformed) {
      throw new HttpException(
          "ERR_HTTP_CONTENT_DECODING",
          502,
          "The compressed body is damaged: " + malformed.getMessage());
    }
  }

  private InputStream decoder() throws IOException {
    if (decoder == null) {
      if (!arrivals.hasMore()) {
        decoder = InputStream.nullInputStream();
      } else {
        decoder =
            isGzip
                ? new GZIPInputStream(arrivals, Outlet.PIECE)
                : new InflaterInputStream(arrivals);
      }
    }
    return decoder;
  }
}
