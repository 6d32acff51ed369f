package dev.gyre.node.codec;

import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/** Reads base64 and hex as Node does, which takes what it can from text that the JDK refuses. */
final class LenientDigits {
  private LenientDigits() {}

  /** Accepts both alphabets, skips other characters, and ends at the first padding. */
  static byte[] base64(String text) {
    byte[] digits = new byte[text.length()];
    int count = 0;
    for (int i = 0; i < text.length() && text.charAt(i) != '='; i++) {
      char c = text.charAt(i);
      if (c == '+' || c == '-') {
        digits[count++] = '+';
      } else if (c == '/' || c == '_') {
        digits[count++] = '/';
      } else if (c < 0x80 && Character.isLetterOrDigit(c)) {
        digits[count++] = (byte) c;
      }
    }
    // One digit alone holds less than a byte.
    return Base64.getDecoder().decode(Arrays.copyOf(digits, count % 4 == 1 ? count - 1 : count));
  }

  /** Ends before the first pair that is not two digits. */
  static byte[] hex(String text) {
    int end = 0;
    while (end < text.length() && HexFormat.isHexDigit(text.charAt(end))) {
      end++;
    }
    return HexFormat.of().parseHex(text, 0, end & ~1);
  }
}
