package dev.gyre.http.wire;

/** What a parser accepts. Each accepts all that the one before it does. */
public enum Dialect {
  /** RFC 9112, refusing whatever is ambiguous. */
  STRICT,

  /**
   * As Node by default: also the versions 0.9 and 2.0, a path after CONNECT, and chunks in
   * HTTP/1.0. A request in an unknown coding is refused only after its head.
   */
  NODE,

  /**
   * As Node's insecure parser: also a bare LF as the end of a line, folded values, control
   * characters in values, and a coding beside a length. A proxy may split such input differently,
   * and its fields cannot be sent on as they are.
   */
  LENIENT;

  /** As {@link Syntax#endOfLine}. */
  int endOfLine(byte[] bytes, int at, int end, ParseError notCr, ParseError notLf) {
    return this == LENIENT && at < end && bytes[at] == Syntax.LF
        ? at + 1
        : Syntax.endOfLine(bytes, at, end, notCr, notLf);
  }

  /** Node emits each chunk by itself, and programs that stream a JSON line in each rely on it. */
  boolean keepsChunksApart() {
    return this != STRICT;
  }

  /** Whether a line's end starts with this byte. */
  boolean endsLine(byte b) {
    return b == Syntax.CR || (b == Syntax.LF && this == LENIENT);
  }
}
