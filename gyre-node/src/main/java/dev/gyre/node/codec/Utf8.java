package dev.gyre.node.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** UTF-8 as JavaScript has it. */
public final class Utf8 {
  private static final char REPLACEMENT = '\uFFFD';

  private Utf8() {}

  /** The size of the encoded text, without encoding it. */
  public static long byteLength(String text) {
    long length = 0;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      length += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
      i += Character.charCount(point);
    }
    return length;
  }

  public static boolean isValid(ByteBuffer bytes) {
    try {
      var _ = UTF_8.newDecoder().decode(bytes);
      return true;
    } catch (CharacterCodingException _) {
      return false;
    }
  }

  static byte[] encode(String text) {
    return wellFormed(text).getBytes(UTF_8);
  }

  static String decode(ByteBuffer bytes) {
    String text = decodeByJdk(bytes.duplicate());
    return text.indexOf(REPLACEMENT) < 0 ? text : decodeByJdk(withSurrogatesSpoilt(bytes));
  }

  /** The JDK replaces an encoded surrogate as one character, and JavaScript each of its bytes. */
  private static ByteBuffer withSurrogatesSpoilt(ByteBuffer bytes) {
    ByteBuffer copy = ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
    for (int at = 0; at + 1 < copy.limit(); at++) {
      if (copy.get(at) == (byte) 0xED && (copy.get(at + 1) & 0xE0) == 0xA0) {
        copy.put(at, (byte) 0xFF);
      }
    }
    return copy;
  }

  private static String decodeByJdk(ByteBuffer bytes) {
    return bytes.hasArray()
        ? new String(
            bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), UTF_8)
        : UTF_8.decode(bytes).toString();
  }

  static int boundaryAtOrBefore(byte[] encoded, int index) {
    int boundary = index;
    while (boundary < encoded.length && (encoded[boundary] & 0xc0) == 0x80) {
      boundary--;
    }
    return boundary;
  }

  /** The JDK would encode a lone surrogate as '?', where JavaScript has U+FFFD. */
  private static String wellFormed(String text) {
    StringBuilder repaired = null;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        repaired = repaired == null ? new StringBuilder(text) : repaired;
        repaired.setCharAt(i, REPLACEMENT);
      }
      i += Character.charCount(point);
    }
    return repaired == null ? text : repaired.toString();
  }
}
