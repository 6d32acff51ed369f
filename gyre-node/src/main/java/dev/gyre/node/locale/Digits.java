package dev.gyre.node.locale;

import java.math.BigInteger;

/** Numbers in any radix. The standard leaves their last digits open, and these are V8's. */
public final class Digits {
  /** From here on, not every integer is a double. */
  public static final double INEXACT = 0x1p53;

  /** Digits are gathered for as long as one more of any radix would still fit 32 bits. */
  private static final long MAX_GROUP = 0xFFFFFFFFL / Character.MAX_RADIX;

  private Digits() {}

  /** JavaScript's white space and line ends. */
  public static boolean isSpace(char c) {
    return (c >= '\t' && c <= '\r') || c == '\ufeff' || Character.isSpaceChar(c);
  }

  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Writes a finite number with only as many digits as tell it from its neighbours. */
  public static String format(double number, int radix) {
    double whole = Math.floor(Math.abs(number));
    double rest = Math.abs(number) - whole;
    double margin = Math.max(Math.ulp(number) / 2, Double.MIN_VALUE);
    StringBuilder fraction = new StringBuilder();
    while (rest >= margin) {
      margin *= radix;
      int digit = (int) (rest * radix);
      rest = rest * radix - digit;
      fraction.append(Character.forDigit(digit, radix));
      if ((rest > 0.5 || (rest == 0.5 && digit % 2 == 1)) && rest + margin > 1) {
        whole += roundUp(fraction, radix);
        break;
      }
    }
    return (number < 0 ? "-" : "")
        + whole(whole, radix)
        + (fraction.isEmpty() ? "" : ".")
        + fraction;
  }

  /** What parseInt gives for a text that is known to start with an integer. */
  public static double parse(String text, int givenRadix) {
    String signed = trim(text);
    int start = signed.startsWith("-") || signed.startsWith("+") ? 1 : 0;
    boolean isHex =
        (givenRadix == 0 || givenRadix == 16) && signed.regionMatches(true, start, "0x", 0, 2);
    int radix = isHex ? 16 : givenRadix == 0 ? 10 : givenRadix;
    start += isHex ? 2 : 0;
    while (signed.startsWith("0", start)) {
      start++;
    }
    int end = start;
    while (end < signed.length()
        && signed.charAt(end) < 0x80
        && Character.digit(signed.charAt(end), radix) >= 0) {
      end++;
    }
    // More digits than this are infinite in any radix.
    String digits = signed.substring(start, Math.min(end, start + Double.MAX_EXPONENT + 2));
    boolean isExact = radix == 10 || Integer.bitCount(radix) == 1;
    double size = isExact ? new BigInteger(digits, radix).doubleValue() : inGroups(digits, radix);
    return signed.startsWith("-") ? -size : size;
  }

  private static double inGroups(String digits, int radix) {
    double value = 0;
    for (int at = 0; at < digits.length(); ) {
      long group = 0;
      long scale = 1;
      for (; at < digits.length() && scale * radix <= MAX_GROUP; scale *= radix) {
        group = group * radix + Character.digit(digits.charAt(at++), radix);
      }
      value = value * (double) scale + (double) group;
    }
    return value;
  }

  /** Returns the carry into the whole part. */
  private static int roundUp(StringBuilder fraction, int radix) {
    while (!fraction.isEmpty()) {
      int digit = Character.digit(fraction.charAt(fraction.length() - 1), radix) + 1;
      fraction.setLength(fraction.length() - 1);
      if (digit < radix) {
        fraction.append(Character.forDigit(digit, radix));
        return 0;
      }
    }
    return 1;
  }

  private static StringBuilder whole(double number, int radix) {
    StringBuilder reversed = new StringBuilder();
    double rest = number;
    for (; rest / radix >= INEXACT; rest /= radix) {
      reversed.append('0');
    }
    do {
      double digit = rest % radix;
      reversed.append(Character.forDigit((int) digit, radix));
      rest = (rest - digit) / radix;
    } while (rest > 0);
    return reversed.reverse();
  }
}
