package dev.gyre.node.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/** Finds and orders runs of bytes. Every buffer is read from 0 to its limit. */
public final class ByteSearch {
  private static final int FIRST_SPAN = 64;
  private static final int LAST_SPAN = 8192;

  private ByteSearch() {}

  /** Orders by unsigned bytes, then by length: -1, 0 or 1. */
  public static int compare(ByteBuffer left, ByteBuffer right) {
    int at = left.mismatch(right);
    if (at < 0) {
      return 0;
    }
    boolean isPrefix = at == left.limit() || at == right.limit();
    return Integer.signum(
        isPrefix
            ? left.limit() - right.limit()
            : Byte.compareUnsigned(left.get(at), right.get(at)));
  }

  /**
   * The first match among the positions {@code from}, {@code from + step} and so on, or -1. A
   * negative step searches backwards.
   */
  public static int find(ByteBuffer haystack, ByteBuffer needle, int from, int step) {
    int length = needle.limit();
    int last = haystack.limit() - length;
    int start = step < 0 ? Math.min(from, last) : from;
    int at = start - Math.floorMod(start, Math.abs(step));
    String wanted = text(needle, 0, length);
    // The JDK searches text with vector instructions. The window grows, so a near match costs
    // little.
    for (int span = FIRST_SPAN;
        at >= 0 && at <= last;
        span = Math.clamp(2L * span, 0, Math.max(LAST_SPAN, length))) {
      int first = step > 0 ? at : Math.max(0, at - span);
      int end = step > 0 ? (int) Math.min(last, (long) at + span) : at;
      String window = text(haystack, first, end - first + length);
      int found = step > 0 ? indexOf(window, wanted) : window.lastIndexOf(wanted);
      if (found >= 0 && (first + found) % step == 0) {
        return first + found;
      }
      int passed = found >= 0 ? first + found : step > 0 ? end : first;
      at = passed + Integer.signum(step);
    }
    return -1;
  }

  /** Looking for one character is several times as fast. */
  private static int indexOf(String window, String wanted) {
    int first = wanted.isEmpty() ? 0 : window.indexOf(wanted.charAt(0));
    return first < 0 ? -1 : window.indexOf(wanted, first);
  }

  private static String text(ByteBuffer bytes, int from, int count) {
    return bytes.hasArray()
        ? new String(bytes.array(), bytes.arrayOffset() + from, count, ISO_8859_1)
        : ISO_8859_1.decode(bytes.slice(from, count)).toString();
  }

  public static boolean isAscii(ByteBuffer bytes) {
    for (int i = 0; i < bytes.limit(); i++) {
      if (bytes.get(i) < 0) {
        return false;
      }
    }
    return true;
  }
}
