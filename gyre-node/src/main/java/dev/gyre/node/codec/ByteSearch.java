package dev.gyre.node.codec;

import java.nio.ByteBuffer;

/** Finds and orders runs of bytes. Every buffer is read from 0 to its limit. */
public final class ByteSearch {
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
    for (int at = start - Math.floorMod(start, Math.abs(step)); at >= 0 && at <= last; at += step) {
      if (length == 0
          || (haystack.get(at) == needle.get(0) && haystack.slice(at, length).equals(needle))) {
        return at;
      }
    }
    return -1;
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
