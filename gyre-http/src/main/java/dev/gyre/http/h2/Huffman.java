package dev.gyre.http.h2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;

/**
 * HPACK's code for text. It is canonical: codes count up in the order of their length and then of
 * their symbol. So the lengths in RFC 7541's appendix B are all that defines it.
 */
final class Huffman {
  private static final int END_OF_STRING = 256;
  private static final int SHORTEST = 5;
  private static final int LONGEST = 30;

  private static final byte[] LENGTHS = {
    13, 23, 28, 28, 28, 28, 28, 28, 28, 24, 30, 28, 28, 30, 28, 28, 28, 28, 28, 28, 28, 28, 30, 28,
    28, 28, 28, 28, 28, 28, 28, 28, 6, 10, 10, 12, 13, 6, 8, 11, 10, 10, 8, 11, 8, 6, 6, 6, 5, 5, 5,
    6, 6, 6, 6, 6, 6, 6, 7, 8, 15, 6, 12, 10, 13, 6, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7,
    7, 7, 7, 7, 7, 7, 8, 7, 8, 13, 19, 13, 14, 6, 15, 5, 6, 5, 6, 5, 6, 6, 6, 5, 7, 7, 6, 6, 6, 5,
    6, 7, 6, 5, 5, 6, 7, 7, 7, 7, 7, 15, 11, 14, 13, 28, 20, 22, 20, 20, 22, 22, 22, 23, 22, 23, 23,
    23, 23, 23, 24, 23, 24, 24, 22, 23, 24, 23, 23, 23, 23, 21, 22, 23, 22, 23, 23, 24, 22, 21, 20,
    22, 22, 23, 23, 21, 23, 22, 22, 24, 21, 22, 23, 23, 21, 21, 22, 21, 23, 22, 23, 23, 20, 22, 22,
    22, 23, 22, 22, 23, 26, 26, 20, 19, 22, 23, 22, 25, 26, 26, 26, 27, 27, 26, 24, 25, 19, 21, 26,
    27, 27, 26, 27, 24, 21, 21, 26, 26, 28, 27, 27, 27, 20, 24, 20, 21, 22, 21, 21, 23, 22, 22, 25,
    25, 24, 24, 26, 23, 26, 27, 26, 26, 27, 27, 27, 27, 27, 28, 27, 27, 27, 27, 27, 26, 30
  };

  private static final int[] CODES = new int[LENGTHS.length];
  private static final int[] SYMBOLS_BY_CODE = new int[LENGTHS.length];

  /** For each length, the first 32 bits that start with a longer code. */
  private static final long[] CEILINGS = new long[LONGEST + 1];

  /** For each length, what turns one of its codes into a place in {@link #SYMBOLS_BY_CODE}. */
  private static final int[] OFFSETS = new int[LONGEST + 1];

  static {
    int code = 0;
    int place = 0;
    for (int length = SHORTEST; length <= LONGEST; length++) {
      code <<= 1;
      OFFSETS[length] = place - code;
      for (int symbol = 0; symbol < LENGTHS.length; symbol++) {
        if (LENGTHS[symbol] == length) {
          CODES[symbol] = code++;
          SYMBOLS_BY_CODE[place++] = symbol;
        }
      }
      CEILINGS[length] = (long) code << (Integer.SIZE - length);
    }
  }

  private Huffman() {}

  static int encodedSize(String text) {
    long bits = 0;
    for (int i = 0; i < text.length(); i++) {
      bits += LENGTHS[text.charAt(i)];
    }
    return Math.toIntExact(Math.ceilDiv(bits, Byte.SIZE));
  }

  static void encode(String text, Output out) {
    long pending = 0;
    int bits = 0;
    for (int i = 0; i < text.length(); i++) {
      int length = LENGTHS[text.charAt(i)];
      pending = (pending << length) | CODES[text.charAt(i)];
      for (bits += length; bits >= Byte.SIZE; bits -= Byte.SIZE) {
        out.putByte((int) (pending >>> (bits - Byte.SIZE)));
      }
    }
    if (bits > 0) {
      out.putByte((int) (pending << (Byte.SIZE - bits)) | (0xFF >>> bits));
    }
  }

  /** Consumes {@code size} bytes. */
  static String decode(ByteBuffer input, int size) {
    byte[] text = new byte[(int) ((long) size * Byte.SIZE / SHORTEST)];
    int count = 0;
    // The next bits, from the top down.
    long pending = 0;
    int bits = 0;
    for (int unread = size; ; ) {
      for (; bits <= Long.SIZE - Byte.SIZE && unread > 0; unread--, bits += Byte.SIZE) {
        pending |= (input.get() & 0xFFL) << (Long.SIZE - Byte.SIZE - bits);
      }
      if (bits < Byte.SIZE && pending == ~(-1L >>> bits)) {
        return new String(text, 0, count, ISO_8859_1);
      }
      long next = pending >>> Integer.SIZE;
      int length = SHORTEST;
      while (next >= CEILINGS[length]) {
        length++;
      }
      int symbol = SYMBOLS_BY_CODE[OFFSETS[length] + (int) (next >>> (Integer.SIZE - length))];
      if (length > bits || symbol == END_OF_STRING) {
        throw Violation.compression("A Huffman-coded string is wrongly padded");
      }
      text[count++] = (byte) symbol;
      pending <<= length;
      bits -= length;
    }
  }
}
