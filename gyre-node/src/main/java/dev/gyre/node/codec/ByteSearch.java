package dev.gyre.node.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Finds and orders runs of bytes. Every buffer is read from 0 to its limit. */
public final class ByteSearch {
  private static final long ONES = 0x0101_0101_0101_0101L;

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
    haystack.order(ByteOrder.nativeOrder());
    for (int at = start - Math.floorMod(start, Math.abs(step)); at >= 0 && at <= last; at += step) {
      if (length > 0) {
        at = skip(haystack, needle, at, step < 0 ? -Long.BYTES : Long.BYTES);
      }
      if (length == 0
          || (haystack.get(at) == needle.get(0) && haystack.slice(at, length).equals(needle))) {
        return at;
      }
    }
    return -1;
  }

  /** Moves by eight for as long as none of eight positions has the needle's first and last byte. */
  private static int skip(ByteBuffer haystack, ByteBuffer needle, int from, int stride) {
    int gap = needle.limit() - 1;
    long firsts = (needle.get(0) & 0xff) * ONES;
    long lasts = (needle.get(gap) & 0xff) * ONES;
    int behind = stride < 0 ? Long.BYTES - 1 : 0;
    int end = haystack.limit() - gap;
    int at = from;
    while (at + stride >= 0 && at + stride < end) {
      long differences =
          (haystack.getLong(at - behind) ^ firsts) | (haystack.getLong(at - behind + gap) ^ lasts);
      // The top bit of some byte is set exactly if some byte is zero.
      if (((differences - ONES) & ~differences & (ONES << 7)) != 0) {
        break;
      }
      at += stride;
    }
    return at;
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
