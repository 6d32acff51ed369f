package dev.gyre.http.wire;

import static dev.gyre.http.wire.Fields.STRIDE;
import static dev.gyre.http.wire.Syntax.INCOMPLETE;

import java.util.Arrays;

/** Parses one section of field lines. It can stop at any byte, and goes on from that line. */
final class FieldParser {
  /** About what a browser sends. Programs often send only one or two. */
  private static final int USUAL_FIELDS = 16;

  private final Dialect dialect;
  private int[] index = new int[2 * STRIDE];
  private int size;
  private int known;

  /** Where the next line starts. Like the index, it counts from the message's first byte. */
  private int next;

  FieldParser(int firstLine, Dialect dialect) {
    this.dialect = dialect;
    next = firstLine;
  }

  /** For lines that are known to be valid. */
  static Fields parseAll(Output lines) {
    byte[] bytes = lines.endLine().toArray();
    FieldParser parser = new FieldParser(0, Dialect.STRICT);
    parser.parse(bytes, 0, bytes.length);
    return parser.fields(bytes, 0);
  }

  /** Returns the index after the empty line that ends the section, or INCOMPLETE. */
  int parse(byte[] bytes, int base, int end) {
    int at = base + next;
    while (at < end && !dialect.endsLine(bytes[at])) {
      at = line(bytes, base, at, end);
      if (at == INCOMPLETE) {
        return INCOMPLETE;
      }
      next = at - base;
    }
    return dialect.endOfLine(bytes, at, end, ParseError.FIELD_NAME, ParseError.BARE_CR);
  }

  int acceptedBytes() {
    return next;
  }

  Fields fields(byte[] bytes, int base) {
    return new Fields(bytes, base, next, index, size, known);
  }

  private int line(byte[] bytes, int base, int start, int end) {
    int colon = Syntax.TOKEN.skip(bytes, start, end);
    if (colon == end) {
      return INCOMPLETE;
    }
    if (colon == start || bytes[colon] != ':') {
      throw badName(bytes[start]).exception();
    }
    int valueEnd = Syntax.skipText(bytes, colon + 1, end);
    if (dialect == Dialect.LENIENT) {
      valueEnd = endOfLenientValue(bytes, colon + 1, end);
    }
    int after =
        dialect.endOfLine(
            bytes, valueEnd, end, ParseError.FIELD_VALUE, ParseError.BARE_CR_IN_VALUE);
    if (after == INCOMPLETE) {
      return INCOMPLETE;
    }
    int valueStart = colon + 1;
    while (Syntax.isBlank(bytes[valueStart])) {
      valueStart++;
    }
    while (valueEnd > valueStart && Syntax.isBlank(bytes[valueEnd - 1])) {
      valueEnd--;
    }
    int slot = size++ * STRIDE;
    if (slot == index.length) {
      index = Arrays.copyOf(index, Math.max(2 * slot, USUAL_FIELDS * STRIDE));
    }
    index[slot + Fields.NAME_START] = start - base;
    index[slot + Fields.NAME_END] = colon - base;
    index[slot + Fields.VALUE_START] = valueStart - base;
    index[slot + Fields.VALUE_END] = valueEnd - base;
    index[slot + Fields.KNOWN_BIT] = KnownField.bitOf(bytes, start, colon);
    known |= index[slot + Fields.KNOWN_BIT];
    return after;
  }

  /**
   * Unfolds the value, by moving its start up over each inner line end. Returns {@code end} until
   * the first byte of the next line has come, which tells whether the value goes on.
   */
  private int endOfLenientValue(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (dialect.endsLine(bytes[at])) {
        int after =
            dialect.endOfLine(bytes, at, end, ParseError.FIELD_VALUE, ParseError.BARE_CR_IN_VALUE);
        if (after == INCOMPLETE || after == end) {
          return end;
        }
        if (!Syntax.isBlank(bytes[after])) {
          return at;
        }
        System.arraycopy(bytes, start, bytes, start + after - at, at - start);
        Arrays.fill(bytes, start, start + after - at, (byte) ' ');
        at = after;
      }
    }
    return end;
  }

  private ParseError badName(byte first) {
    if (!Syntax.isBlank(first)) {
      return ParseError.FIELD_NAME;
    }
    return size == 0 ? ParseError.SPACE_BEFORE_FIELDS : ParseError.FOLDED_LINE;
  }
}
