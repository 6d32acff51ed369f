package dev.gyre.http.wire;

import java.util.HexFormat;

/** The line before a chunk: its size, and extensions, which are checked and then ignored. */
final class ChunkLine {
  private ChunkLine() {}

  /** Returns the index after the line, or INCOMPLETE. */
  static int parse(byte[] bytes, int start, int end, Dialect dialect) {
    int at = start;
    while (at < end && HexFormat.isHexDigit(bytes[at])) {
      at++;
    }
    if (at == start && at < end) {
      throw ParseError.CHUNK_SIZE.exception();
    }
    while (dialect == Dialect.LENIENT && at < end && Syntax.isBlank(bytes[at])) {
      at++;
    }
    ParseError stray = ParseError.CHUNK_SIZE;
    while (at < end && bytes[at] == ';') {
      stray = ParseError.CHUNK_EXTENSION;
      at = token(bytes, at + 1, end);
      if (at < end && bytes[at] == '=') {
        boolean quoted = ++at < end && bytes[at] == '"';
        at = quoted ? restOfQuoted(bytes, at + 1, end) : token(bytes, at, end);
      }
    }
    return dialect.endOfLine(bytes, at, end, stray, ParseError.BARE_CR);
  }

  /** The size in a line that {@link #parse} has accepted. */
  static long size(byte[] bytes, int start) {
    long size = 0;
    for (int at = start; HexFormat.isHexDigit(bytes[at]); at++) {
      if (size > Long.MAX_VALUE >> 4) {
        throw ParseError.CHUNK_SIZE.exception();
      }
      size = (size << 4) | HexFormat.fromHexDigit(bytes[at]);
    }
    return size;
  }

  private static int token(byte[] bytes, int start, int end) {
    int at = Syntax.TOKEN.skip(bytes, start, end);
    if (at == start && at < end) {
      throw ParseError.CHUNK_EXTENSION.exception();
    }
    return at;
  }

  private static int restOfQuoted(byte[] bytes, int start, int end) {
    boolean escaped = false;
    for (int at = start; at < end; at++) {
      if (!Syntax.TEXT.has(bytes[at])) {
        throw ParseError.CHUNK_EXTENSION.exception();
      }
      if (bytes[at] == '"' && !escaped) {
        return at + 1;
      }
      escaped = bytes[at] == '\\' && !escaped;
    }
    return end;
  }
}
