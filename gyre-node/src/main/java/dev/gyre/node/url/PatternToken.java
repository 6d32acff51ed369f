package dev.gyre.node.url;

import java.util.ArrayList;
import java.util.List;

/**
 * A token of the URL Pattern standard's syntax.
 *
 * @param index where it starts in the pattern
 */
record PatternToken(Kind kind, int index, String value) {
  enum Kind {
    OPEN,
    CLOSE,
    REGEXP,
    NAME,
    CHAR,
    ESCAPED,
    MODIFIER,
    ASTERISK,
    INVALID,
    END
  }

  /** What is malformed becomes an {@link Kind#INVALID} token of one character. */
  static List<PatternToken> split(String pattern) {
    List<PatternToken> tokens = new ArrayList<>();
    for (int at = 0; at < pattern.length(); ) {
      int next = pattern.offsetByCodePoints(at, 1);
      int end =
          switch (pattern.charAt(at)) {
            case '\\' -> next < pattern.length() ? pattern.offsetByCodePoints(next, 1) : -1;
            case ':' -> endOfName(pattern, next);
            case '(' -> endOfRegexp(pattern, next);
            default -> next;
          };
      tokens.add(
          end < 0
              ? new PatternToken(Kind.INVALID, at, pattern.substring(at, next))
              : of(pattern.substring(at, end), at));
      at = Math.max(end, next);
    }
    tokens.add(new PatternToken(Kind.END, pattern.length(), ""));
    return tokens;
  }

  static boolean isOfName(int codePoint, boolean isFirst) {
    if (codePoint == '$' || codePoint == '_') {
      return true;
    }
    return isFirst
        ? Character.isUnicodeIdentifierStart(codePoint)
        : codePoint == 0x200C
            || codePoint == 0x200D
            || (Character.isUnicodeIdentifierPart(codePoint)
                && !Character.isIdentifierIgnorable(codePoint));
  }

  private static PatternToken of(String text, int at) {
    return switch (text.charAt(0)) {
      case '\\' -> new PatternToken(Kind.ESCAPED, at, text.substring(1));
      case ':' -> new PatternToken(Kind.NAME, at, text.substring(1));
      case '(' -> new PatternToken(Kind.REGEXP, at, text.substring(1, text.length() - 1));
      case '{' -> new PatternToken(Kind.OPEN, at, text);
      case '}' -> new PatternToken(Kind.CLOSE, at, text);
      case '*' -> new PatternToken(Kind.ASTERISK, at, text);
      case '+', '?' -> new PatternToken(Kind.MODIFIER, at, text);
      default -> new PatternToken(Kind.CHAR, at, text);
    };
  }

  private static int endOfName(String pattern, int start) {
    int at = start;
    while (at < pattern.length() && isOfName(pattern.codePointAt(at), at == start)) {
      at = pattern.offsetByCodePoints(at, 1);
    }
    return at == start ? -1 : at;
  }

  /** It is ASCII, is not empty, and has no group of its own that captures by position. */
  private static int endOfRegexp(String pattern, int start) {
    int depth = 1;
    boolean isEscaped = false;
    for (int at = start; at < pattern.length(); at++) {
      char next = pattern.charAt(at);
      if (next > 0x7F || (at == start && (next == '?' || next == ')'))) {
        return -1;
      }
      if (isEscaped || next == '\\') {
        isEscaped = !isEscaped;
      } else if (next == '(') {
        depth++;
        if (!pattern.startsWith("?", at + 1)) {
          return -1;
        }
      } else if (next == ')' && --depth == 0) {
        return at + 1;
      }
    }
    return -1;
  }
}
