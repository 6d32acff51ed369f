package dev.gyre.http.wire;

import static dev.gyre.http.wire.KnownField.CONNECTION;
import static dev.gyre.http.wire.KnownField.CONTENT_LENGTH;
import static dev.gyre.http.wire.KnownField.TRANSFER_ENCODING;
import static dev.gyre.http.wire.KnownField.UPGRADE;

import java.util.List;

/**
 * A message up to its body.
 *
 * @param bodyLength a count of bytes, {@link #CHUNKED} or {@link #UNTIL_CLOSE}
 */
public record Head(StartLine line, Fields fields, long bodyLength) {
  public static final long CHUNKED = -1;
  public static final long UNTIL_CLOSE = -2;

  /** Finds how the body is delimited, by RFC 9112, section 6.3, refusing whatever is ambiguous. */
  static Head of(StartLine line, Fields fields, Dialect dialect) {
    boolean isRequest = line.status() == 0;
    long length = fields.contentLength();
    if (fields.has(TRANSFER_ENCODING)) {
      length = codedLength(line, fields, isRequest, dialect);
    } else if (length < 0) {
      length = isRequest ? 0 : UNTIL_CLOSE;
    }
    boolean bodiless = isRequest ? line.method().equals("CONNECT") : !Status.hasBody(line.status());
    return new Head(line, fields, bodiless ? 0 : length);
  }

  /** Whether the sender lets the connection carry another message. */
  public boolean keepsAlive() {
    return !fields.hasElement(CONNECTION, "close")
        && (line.isHttp11() || fields.hasElement(CONNECTION, "keep-alive"));
  }

  /** Whether a request asks to change protocol. */
  public boolean asksForUpgrade() {
    return fields.has(UPGRADE) && line.isHttp11() && fields.hasElement(CONNECTION, "upgrade");
  }

  private static long codedLength(
      StartLine line, Fields fields, boolean isRequest, Dialect dialect) {
    if (fields.has(CONTENT_LENGTH) && dialect != Dialect.LENIENT) {
      boolean lengthFirst =
          fields.indexOf(CONTENT_LENGTH.lowerCaseName, 0)
              < fields.indexOf(TRANSFER_ENCODING.lowerCaseName, 0);
      throw (lengthFirst ? ParseError.CODING_AFTER_LENGTH : ParseError.LENGTH_AFTER_CODING)
          .exception();
    }
    List<String> codings = fields.elements(TRANSFER_ENCODING.lowerCaseName);
    long chunkings = codings.stream().filter("chunked"::equalsIgnoreCase).count();
    boolean chunked = chunkings > 0 && codings.getLast().equalsIgnoreCase("chunked");
    boolean refused =
        switch (dialect) {
          case STRICT -> !line.isHttp11() || chunkings > 1 || (isRequest && !chunked);
          case NODE -> isRequest && chunkings > 0 && !(chunked && chunkings == 1);
          case LENIENT -> false;
        };
    if (refused) {
      throw ParseError.CODING.exception();
    }
    return chunked ? CHUNKED : UNTIL_CLOSE;
  }
}
