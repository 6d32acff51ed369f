package dev.gyre.node.engine.regex;

/**
 * What can come next in the text if a part of a pattern is to match. It may allow too much, and
 * never too little.
 *
 * @param low a bit for each of the first 64 characters
 * @param high a bit for each of the other ASCII characters
 * @param wide whether any character beyond ASCII can come
 * @param end whether the text can end here
 */
record Starts(long low, long high, boolean wide, boolean end) {
  static final int END_OF_TEXT = -1;
  static final Starts ANYTHING = new Starts(-1, -1, true, true);
  static final Starts NOTHING = new Starts(0, 0, false, false);
  static final Starts END = new Starts(0, 0, false, true);

  boolean allows(int next) {
    if (next >>> 7 == 0) {
      return ((next < 64 ? low : high) >>> next & 1) != 0;
    }
    return next == END_OF_TEXT ? end : wide;
  }

  Starts or(Starts other) {
    return new Starts(low | other.low, high | other.high, wide || other.wide, end || other.end);
  }

  Starts and(Starts other) {
    return new Starts(low & other.low, high & other.high, wide && other.wide, end && other.end);
  }

  /** Wide characters stay, since {@code other} does not say which of them it has. */
  Starts withoutAsciiOf(Starts other) {
    return new Starts(low & ~other.low, high & ~other.high, wide, end);
  }

  boolean overlaps(Starts other) {
    return (low & other.low) != 0 || (high & other.high) != 0 || (wide && other.wide);
  }
}
