package dev.gyre.node.locale;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Cuts the text of a date into numbers, words and signs. Text in parentheses is a comment. */
final class DateTokens {
  enum Kind {
    NUMBER,
    SIGN,
    SPACE,
    MONTH,
    ZONE,
    HALF_OF_DAY,
    TIME_MARK,
    OTHER_WORD,
    IGNORED,
    END
  }

  /** The value of a sign is its character, and that of a zone or half of the day is in hours. */
  record Token(Kind kind, int value, int length) {
    boolean is(char sign) {
      return kind == Kind.SIGN && value == sign;
    }

    boolean isPlusOrMinus() {
      return is('+') || is('-');
    }

    boolean isZulu() {
      return kind == Kind.ZONE && length == 1;
    }

    boolean isNumber(int digits, int least, int most) {
      return kind == Kind.NUMBER && length == digits && value >= least && value <= most;
    }
  }

  static final int MAX_DIGITS = 9;

  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final Map<String, Integer> ZONES =
      Map.ofEntries(
          Map.entry("z", 0),
          Map.entry("ut", 0),
          Map.entry("utc", 0),
          Map.entry("gmt", 0),
          Map.entry("edt", -4),
          Map.entry("est", -5),
          Map.entry("cdt", -5),
          Map.entry("cst", -6),
          Map.entry("mdt", -6),
          Map.entry("mst", -7),
          Map.entry("pdt", -7),
          Map.entry("pst", -8));

  private final String text;
  private int at;
  private Token ahead;

  DateTokens(String text) {
    this.text = text;
    ahead = scan();
  }

  Token peek() {
    return ahead;
  }

  Token next() {
    Token token = ahead;
    ahead = scan();
    return token;
  }

  boolean skip(char sign) {
    boolean isThere = ahead.is(sign);
    if (isThere) {
      next();
    }
    return isThere;
  }

  private Token scan() {
    char first = current();
    if (first == 0) {
      return new Token(Kind.END, 0, 0);
    } else if (isDigit(first)) {
      return number();
    } else if (isInWord(first)) {
      return word();
    } else if (first == '(') {
      return comment();
    }
    at++;
    if (":-+.)".indexOf(first) >= 0) {
      return new Token(Kind.SIGN, first, 1);
    }
    return new Token(Digits.isSpace(first) ? Kind.SPACE : Kind.IGNORED, 0, 1);
  }

  private Token number() {
    int start = at;
    int value = 0;
    for (int significant = 0; isDigit(current()); at++) {
      if ((value > 0 || current() != '0') && significant++ < MAX_DIGITS) {
        value = value * 10 + current() - '0';
      }
    }
    return new Token(Kind.NUMBER, value, at - start);
  }

  private Token word() {
    int start = at;
    while (isInWord(current())) {
      at++;
    }
    String word = text.substring(start, at).toLowerCase(Locale.ROOT);
    int month = MONTHS.indexOf(word.substring(0, Math.min(3, word.length())));
    if (month >= 0) {
      return new Token(Kind.MONTH, month + 1, word.length());
    }
    Kind kind =
        switch (word) {
          case "am", "pm" -> Kind.HALF_OF_DAY;
          case "t" -> Kind.TIME_MARK;
          default -> ZONES.containsKey(word) ? Kind.ZONE : Kind.OTHER_WORD;
        };
    return new Token(kind, word.equals("pm") ? 12 : ZONES.getOrDefault(word, 0), word.length());
  }

  private Token comment() {
    int depth = 0;
    do {
      depth += current() == '(' ? 1 : current() == ')' ? -1 : 0;
      at++;
    } while (depth > 0 && current() != 0);
    return new Token(Kind.IGNORED, 0, 1);
  }

  /** A NUL ends the text. */
  private char current() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isInWord(char c) {
    return c >= 'A' && (!Digits.isSpace(c) || c == '\u2028' || c == '\u2029');
  }
}
