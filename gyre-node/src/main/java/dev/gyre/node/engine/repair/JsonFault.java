package dev.gyre.node.engine.repair;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first fault of a JSON text, and words it as Node does. Each step gives null if sound.
 */
final class JsonFault {
  /** What a value that was no JSON turns into, when it is taken as text. */
  private static final Set<String> CONVERTED =
      Set.of("undefined", "NaN", "Infinity", "[object Object]");

  /** How many characters are quoted on each side of a fault. */
  private static final int CONTEXT = 10;

  private static final String DIGITS = "0123456789";

  private final String text;

  /** The closing brackets that are owed, innermost first. */
  private final Deque<String> open = new ArrayDeque<>();

  private int at;
  private boolean wantsValue = true;

  private JsonFault(String text) {
    this.text = text;
  }

  static @Nullable String in(String text) {
    return new JsonFault(text).document();
  }

  private @Nullable String document() {
    while (wantsValue || !open.isEmpty()) {
      skipSpace();
      String fault = wantsValue ? value() : separator();
      if (fault != null) {
        return fault;
      }
    }
    skipSpace();
    return isAtEnd() ? null : "Unexpected non-whitespace character after JSON" + position();
  }

  private @Nullable String value() {
    wantsValue = false;
    if (isAtEnd()) {
      return unexpected();
    }
    return switch (text.charAt(at)) {
      case '{' -> begin("}") ? key("Expected property name or '}'") : null;
      case '[' -> {
        begin("]");
        yield null;
      }
      case '"' -> string();
      case 't' -> word("true");
      case 'f' -> word("false");
      case 'n' -> word("null");
      default -> sees("-" + DIGITS) ? number() : unexpected();
    };
  }

  /** Returns false for an empty array or object. */
  private boolean begin(String closing) {
    at++;
    skipSpace();
    wantsValue = !takes(closing);
    if (wantsValue) {
      open.push(closing);
    }
    return wantsValue;
  }

  private @Nullable String separator() {
    boolean inObject = open.element().equals("}");
    if (takes(open.element())) {
      open.pop();
      return null;
    }
    if (!takes(",")) {
      return located(
          inObject
              ? "Expected ',' or '}' after property value"
              : "Expected ',' or ']' after array element");
    }
    wantsValue = true;
    skipSpace();
    return inObject ? key("Expected double-quoted property name") : null;
  }

  private @Nullable String key(String ifAbsent) {
    String fault = sees("\"") ? string() : located(ifAbsent);
    if (fault != null) {
      return fault;
    }
    skipSpace();
    return takes(":") ? null : located("Expected ':' after property name");
  }

  private @Nullable String string() {
    at++;
    while (!takes("\"")) {
      if (isAtEnd()) {
        return located("Unterminated string");
      }
      if (text.charAt(at) < ' ') {
        return located("Bad control character in string literal");
      }
      String fault = text.charAt(at++) == '\\' ? escape() : null;
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  private @Nullable String escape() {
    if (isAtEnd() || text.charAt(at) > 0xff) {
      return unexpected();
    }
    if (!takes("u")) {
      return takes("\"\\/bfnrt") ? null : located("Bad escaped character");
    }
    for (int digit = 0; digit < 4; digit++) {
      if (!takes(DIGITS + "abcdefABCDEF")) {
        return located("Bad Unicode escape");
      }
    }
    return null;
  }

  private @Nullable String number() {
    takes("-");
    if (takes("0")) {
      if (sees(DIGITS)) {
        return unexpected();
      }
    } else if (!takesAll(DIGITS)) {
      return located("No number after minus sign");
    }
    if (takes(".") && !takesAll(DIGITS)) {
      return located("Unterminated fractional number");
    }
    if (!takes("eE")) {
      return null;
    }
    takes("+-");
    return takesAll(DIGITS) ? null : located("Exponent part is missing a number");
  }

  private @Nullable String word(String expected) {
    for (int letter = 0; letter < expected.length(); letter++) {
      if (!takes(expected.substring(letter, letter + 1))) {
        return unexpected();
      }
    }
    return null;
  }

  private String unexpected() {
    if (isAtEnd()) {
      return "Unexpected end of JSON input";
    }
    if (sees("\"-" + DIGITS)) {
      return located(sees("\"") ? "Unexpected string" : "Unexpected number");
    }
    return CONVERTED.contains(text)
        ? "\"" + text + "\" is not valid JSON"
        : "Unexpected token '" + text.charAt(at) + "', " + excerpt() + " is not valid JSON";
  }

  private String excerpt() {
    boolean isLong = text.length() > 2 * CONTEXT;
    boolean cutsStart = isLong && at >= CONTEXT;
    boolean cutsEnd = isLong && at + CONTEXT < text.length();
    return (cutsStart ? "...\"" : "\"")
        + text.substring(cutsStart ? at - CONTEXT : 0, cutsEnd ? at + CONTEXT : text.length())
        + (cutsEnd ? "\"..." : "\"");
  }

  private String located(String fault) {
    return fault + " in JSON" + position();
  }

  private String position() {
    String before = text.substring(0, at);
    int lineStart = Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
    long line = before.substring(0, lineStart).lines().count() + 1;
    return " at position " + at + " (line " + line + " column " + (at - lineStart + 1) + ")";
  }

  private boolean isAtEnd() {
    return at == text.length();
  }

  private boolean sees(String choices) {
    return !isAtEnd() && choices.indexOf(text.charAt(at)) >= 0;
  }

  private boolean takes(String choices) {
    boolean isThere = sees(choices);
    at += isThere ? 1 : 0;
    return isThere;
  }

  /** Returns whether there was any. */
  private boolean takesAll(String choices) {
    int start = at;
    while (sees(choices)) {
      at++;
    }
    return at > start;
  }

  private void skipSpace() {
    takesAll(" \t\r\n");
  }
}
