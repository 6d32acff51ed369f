package dev.gyre.loop.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/**
 * File names as strings, with no byte lost. A name is its UTF-8, but that a lone surrogate from
 * U+DC80 to U+DCFF stands for its low byte.
 */
public final class RawNames {
  private static final int ESCAPE = 0xDC00;

  private RawNames() {}

  public static String decode(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    if (text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes)) {
      return text;
    }
    StringBuilder escaped = new StringBuilder();
    for (byte each : bytes) {
      escaped.append((char) (each >= 0 ? each : ESCAPE | (each & 0xFF)));
    }
    return escaped.toString();
  }

  public static byte[] encode(String name) {
    if (!hasEscape(name)) {
      return name.getBytes(UTF_8);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    name.codePoints()
        .forEach(
            point ->
                bytes.writeBytes(
                    isEscape(point)
                        ? new byte[] {(byte) point}
                        : Character.toString(point).getBytes(UTF_8)));
    return bytes.toByteArray();
  }

  /** With U+FFFD for what is not UTF-8. */
  public static String asText(String name) {
    return hasEscape(name) ? new String(encode(name), UTF_8) : name;
  }

  /** The second half of a pair counts too, which only costs time. */
  private static boolean hasEscape(String name) {
    for (int at = 0; at < name.length(); at++) {
      if (isEscape(name.charAt(at))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isEscape(int point) {
    return point >= (ESCAPE | 0x80) && point <= (ESCAPE | 0xFF);
  }
}
