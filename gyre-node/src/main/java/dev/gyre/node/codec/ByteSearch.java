package dev.gyre.node.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Finds and orders runs of bytes. Every buffer is read from 0 to its limit. */
public final class ByteSearch {
  private static final int BLOCK = 32;
  private static final long ONES = 0x0101_0101_0101_0101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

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
    long nextSkip = 0;
    for (int at = start - Math.floorMod(start, Math.abs(step)); at >= 0 && at <= last; at += step) {
      if (length > 0 && step > 0 && at >= nextSkip) {
        at = skipTo(needle.get(0), haystack, at, last);
        nextSkip = (long) at + BLOCK;
      }
      if (length == 0
          || (haystack.get(at) == needle.get(0) && haystack.slice(at, length).equals(needle))) {
        return at;
      }
    }
    return -1;
  }

  /** Passes over blocks that lack the byte, to a place that is at most {@code last}. */
  private static int skipTo(byte wanted, ByteBuffer haystack, int from, int last) {
    if (!haystack.hasArray()) {
      return from;
    }
    byte[] bytes = haystack.array();
    int offset = haystack.arrayOffset();
    long pattern = (wanted & 0xff) * ONES;
    int at = from;
    for (; at <= last - BLOCK; at += BLOCK) {
      long zeros = 0;
      for (int word = 0; word < BLOCK; word += Long.BYTES) {
        long differences = (long) WORDS.get(bytes, offset + at + word) ^ pattern;
        zeros |= (differences - ONES) & ~differences;
      }
      // The top bit of some byte is set exactly if some byte was the same.
      if ((zeros & (ONES << 7)) != 0) {
        break;
      }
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
