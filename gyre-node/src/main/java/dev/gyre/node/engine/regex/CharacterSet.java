package dev.gyre.node.engine.regex;

import com.oracle.truffle.regex.charset.CodePointSet;

/** A set of code points that answers quickly for ASCII. */
record CharacterSet(long low, long high, CodePointSet all) {
  static final CharacterSet EMPTY = of(CodePointSet.getEmpty());

  static CharacterSet of(CodePointSet all) {
    long low = 0;
    long high = 0;
    for (int range = 0; range < all.size() && all.getLo(range) < 128; range++) {
      low |= bits(all.getLo(range), all.getHi(range));
      high |= bits(all.getLo(range) - 64, all.getHi(range) - 64);
    }
    return new CharacterSet(low, high, all);
  }

  boolean has(int codePoint) {
    return codePoint < 128
        ? ((codePoint < 64 ? low : high) >>> codePoint & 1) != 0
        : all.contains(codePoint);
  }

  Starts starts() {
    return new Starts(low, high, !all.isEmpty() && all.getMax() >= 128, false);
  }

  /** The part of a range that lies in 0 to 63. */
  private static long bits(int first, int last) {
    return last < 0 || first > 63
        ? 0
        : (-1L << Math.max(first, 0)) & (-1L >>> (63 - Math.min(last, 63)));
  }
}
