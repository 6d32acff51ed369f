package dev.gyre.node.engine.regex;

import static com.oracle.truffle.regex.tregex.parser.CaseFoldData.CaseFoldUnfoldAlgorithm.ECMAScriptNonUnicode;
import static com.oracle.truffle.regex.tregex.parser.CaseFoldData.CaseFoldUnfoldAlgorithm.ECMAScriptUnicode;

import com.oracle.truffle.regex.tregex.parser.CaseFoldData.CaseFoldUnfoldAlgorithm;
import java.nio.ByteOrder;

/** A string of the engine, read in place from the bytes that hold it. */
final class Text {
  private static final int LOW_BYTE = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? 0 : 1;

  final int length;
  private final byte[] bytes;
  private final int offset;
  private final boolean narrow;
  private final boolean unicode;

  /** Whether two of its units can be one character. */
  private final boolean pairs;

  Text(byte[] bytes, int offset, int length, boolean narrow, boolean unicode) {
    this.bytes = bytes;
    this.offset = offset;
    this.length = length;
    this.narrow = narrow;
    this.unicode = unicode;
    this.pairs = unicode && !narrow;
  }

  int unit(int at) {
    if (narrow) {
      return bytes[offset + at] & 0xff;
    }
    int first = offset + 2 * at;
    return (bytes[first + LOW_BYTE] & 0xff) | (bytes[first + 1 - LOW_BYTE] & 0xff) << 8;
  }

  int unitOrEnd(int at) {
    return at < length ? unit(at) : Starts.END_OF_TEXT;
  }

  boolean splitsPair(int at) {
    return pairs
        && at > 0
        && at < length
        && Character.isSurrogatePair((char) unit(at - 1), (char) unit(at));
  }

  /** The position after the character at {@code at}, or -1 if it is not in the set. */
  int take(CharacterSet set, int at) {
    if (at >= length) {
      return -1;
    }
    if (pairs && splitsPair(at + 1)) {
      return set.has(pairAt(at)) ? at + 2 : -1;
    }
    return set.has(unit(at)) ? at + 1 : -1;
  }

  /** The position of the character before {@code at}, or -1 if it is not in the set. */
  int takeBehind(CharacterSet set, int at) {
    if (at == 0) {
      return -1;
    }
    if (splitsPair(at - 1)) {
      return set.has(pairAt(at - 2)) ? at - 2 : -1;
    }
    return set.has(unit(at - 1)) ? at - 1 : -1;
  }

  /** The position after as many characters of the set as follow, and at most {@code most}. */
  int takeMany(CharacterSet set, int from, int most) {
    int at = from;
    if (pairs) {
      for (int left = most, after; left > 0 && (after = take(set, at)) >= 0; left--) {
        at = after;
      }
      return at;
    }
    int end = from + Math.min(most, length - from);
    while (at < end && set.has(unit(at))) {
      at++;
    }
    return at;
  }

  /** The position {@code count} characters on, or beyond the end if there are not so many. */
  int skip(int from, int count) {
    int at = from;
    if (!pairs) {
      return at + Math.min(count, length + 1 - at);
    }
    for (int left = count; left > 0 && at <= length; left--) {
      at += splitsPair(at + 1) ? 2 : 1;
    }
    return at;
  }

  /** How many of {@code count} units agree from two positions on. */
  int countSame(int first, int second, int count, boolean ignoresCase) {
    CaseFoldUnfoldAlgorithm folding = unicode ? ECMAScriptUnicode : ECMAScriptNonUnicode;
    int same = 0;
    while (same < count) {
      int one = characterAt(first + same);
      int other = characterAt(second + same);
      if (one != other && !(ignoresCase && folding.getEqualsPredicate().test(one, other))) {
        break;
      }
      same += Character.charCount(one);
    }
    return same;
  }

  /** The first position from {@code from} on that {@code starts} allows, or -1. */
  int firstAllowed(Starts starts, int from) {
    for (int at = from; at < length; at++) {
      if (starts.allows(unit(at)) && !splitsPair(at)) {
        return at;
      }
    }
    return from <= length && starts.end() ? length : -1;
  }

  /** The last position from {@code least} to {@code most} that {@code starts} allows, or -1. */
  int lastAllowed(Starts starts, int least, int most) {
    for (int at = most; at >= least; at--) {
      if (starts.allows(unitOrEnd(at)) && !splitsPair(at)) {
        return at;
      }
    }
    return -1;
  }

  private int characterAt(int at) {
    return splitsPair(at + 1) ? pairAt(at) : unit(at);
  }

  private int pairAt(int at) {
    return Character.toCodePoint((char) unit(at), (char) unit(at + 1));
  }
}
