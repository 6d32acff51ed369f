package dev.gyre.http;

import static dev.gyre.http.wire.KnownField.CONTENT_LENGTH;
import static dev.gyre.http.wire.KnownField.TRANSFER_ENCODING;

import dev.gyre.http.wire.Fields;
import dev.gyre.http.wire.Head;
import dev.gyre.http.wire.Output;
import dev.gyre.http.wire.ParseException;
import org.jspecify.annotations.Nullable;

/**
 * How an outgoing body is delimited, as a {@link Head#bodyLength}. It is decided here and not by a
 * user's headers, so that a head never disagrees with the bytes after it.
 */
final class Framing {
  /** A body up to this size goes out in the same write as its head. */
  private static final int MAX_INLINE = 64 * 1024;

  static final byte[] LENGTH = Output.encode("Content-Length: ");
  private static final byte[] CHUNKED = Output.encode("Transfer-Encoding: chunked\r\n");

  private Framing() {}

  static long of(Body body, Fields given, boolean mayChunk) {
    if (body.trailers != null && mayChunk) {
      return Head.CHUNKED;
    }
    long length = body.content.length() >= 0 ? body.content.length() : declaredIn(given);
    return length >= 0 ? length : mayChunk ? Head.CHUNKED : Head.UNTIL_CLOSE;
  }

  /** The user's Content-Length, or -1. */
  static long declaredIn(Fields given) {
    try {
      return given.contentLength();
    } catch (ParseException malformed) {
      throw new IllegalArgumentException(malformed.getMessage(), malformed);
    }
  }

  /** The bytes of a body that goes with its head, or null for one that needs a {@link BodySink}. */
  static byte @Nullable [] inline(Body body, long framing) {
    return framing >= 0 && framing <= MAX_INLINE && body.content instanceof Content.Fixed fixed
        ? fixed.bytes
        : null;
  }

  /** Writes the user's fields, and the one that says how the body ends. */
  static void writeFields(Fields given, long framing, Output out) {
    given.without(CONTENT_LENGTH).without(TRANSFER_ENCODING).writeTo(out);
    if (framing >= 0) {
      out.put(LENGTH).putDecimal(framing).endLine();
    } else if (framing == Head.CHUNKED) {
      out.put(CHUNKED);
    }
  }
}
