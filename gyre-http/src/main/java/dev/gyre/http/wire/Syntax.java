package dev.gyre.http.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The character classes of RFC 9110 and RFC 3986. */
public enum Syntax {
  TOKEN("!#$%&'*+-.^_`|~"),
  SCHEME("+-."),
  HOST("-._~!$&'()*+,;=%:[]"),
  /** Every visible ASCII character: browsers send several that RFC 3986 would have escaped. */
  TARGET("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"),
  /** A field's value or a reason phrase: all but the control characters, of which a tab is fine. */
  TEXT(TARGET.punctuation + " \t");

  static final byte CR = '\r';
  static final byte LF = '\n';

  /** What a line's parser returns when the bytes so far are a good start, but not all. */
  static final int INCOMPLETE = -1;

  /** Reads eight bytes at once, the first as the lowest. */
  static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
  private static final byte[] CLASSES = classes();

  @SuppressWarnings("EnumOrdinal") // The bits are never stored or sent.
  private final int bit = 1 << ordinal();

  private final String punctuation;

  Syntax(String punctuation) {
    this.punctuation = punctuation;
  }

  public static boolean isToken(String text) {
    return !text.isEmpty() && TOKEN.firstOutsider(text) < 0;
  }

  /** The index of the first character of {@code text} that is not in this class, or -1. */
  public int firstOutsider(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 0xFF || !has((byte) c)) {
        return i;
      }
    }
    return -1;
  }

  /** The index of the first byte from {@code at} that is not in this class, or {@code end}. */
  int skip(byte[] bytes, int at, int end) {
    while (at < end && (CLASSES[bytes[at] & 0xFF] & bit) != 0) {
      at++;
    }
    return at;
  }

  /** As {@link #skip} for TEXT, which most of a head is, eight bytes at a time. */
  static int skipText(byte[] bytes, int at, int end) {
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      long word = (long) WORD.get(bytes, at);
      // Marks the lowest byte that is below a space or is DEL. Marks above that one may be false.
      long withoutDel = word ^ (0x7F * EACH_BYTE);
      long controls =
          (((word - ' ' * EACH_BYTE) & ~word) | ((withoutDel - EACH_BYTE) & ~withoutDel))
              & (EACH_BYTE << 7);
      if (controls != 0) {
        at += Long.numberOfTrailingZeros(controls) / Byte.SIZE;
        break;
      }
    }
    return at < end && bytes[at] == CR ? at : TEXT.skip(bytes, at, end);
  }

  boolean has(byte b) {
    return (CLASSES[b & 0xFF] & bit) != 0;
  }

  static boolean isBlank(byte b) {
    return b == ' ' || b == '\t';
  }

  static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  static int toLowerCase(int c) {
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
  }

  /**
   * Takes the CRLF at {@code at}, and returns the index after it.
   *
   * @param notCr the error for a first byte that is neither CR nor LF
   * @param notLf the error for a CR that something other than LF follows
   */
  static int endOfLine(byte[] bytes, int at, int end, ParseError notCr, ParseError notLf) {
    if (at < end && bytes[at] != CR) {
      throw (bytes[at] == LF ? ParseError.BARE_LF : notCr).exception();
    }
    if (at + 1 >= end) {
      return INCOMPLETE;
    }
    if (bytes[at + 1] != LF) {
      throw notLf.exception();
    }
    return at + 2;
  }

  private static byte[] classes() {
    byte[] classes = new byte[256];
    for (Syntax syntax : values()) {
      for (int c = 0; c < classes.length; c++) {
        boolean member =
            c < 0x80
                ? Character.isLetterOrDigit(c) || syntax.punctuation.indexOf(c) >= 0
                : syntax == TEXT;
        classes[c] |= (byte) (member ? syntax.bit : 0);
      }
    }
    return classes;
  }
}
