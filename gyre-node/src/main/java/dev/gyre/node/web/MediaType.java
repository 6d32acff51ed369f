package dev.gyre.node.web;

import static dev.gyre.http.wire.Syntax.isToken;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A media type, read and written as the MIME Sniffing standard says. */
public record MediaType(String type, String subtype, Map<String, String> parameters) {

  private static final Pattern QUOTABLE = Pattern.compile("[\\t\\x20-\\x7E\\x80-\\xFF]*+");
  private static final String WHITESPACE = " \t\r\n";

  /** Null if the type or the subtype is not a token. */
  public static @Nullable MediaType parse(String text) {
    int end = endOfField(text, 0);
    String essence = stripEnd(text.substring(skipSpace(text, 0), end));
    String[] halves = essence.split("/", 2);
    if (halves.length < 2 || !isToken(halves[0]) || !isToken(halves[1])) {
      return null;
    }
    return new MediaType(lower(halves[0]), lower(halves[1]), parameters(text, end));
  }

  /** Those after the semicolon at {@code from}. Malformed and repeated ones are left out. */
  private static Map<String, String> parameters(String text, int from) {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (int at = from; at < text.length(); at = endOfField(text, at)) {
      int start = skipSpace(text, at + 1);
      at = start;
      while (at < text.length() && text.charAt(at) != ';' && text.charAt(at) != '=') {
        at++;
      }
      String name = text.substring(start, at);
      if (!text.startsWith("=", at)) {
        continue;
      }
      boolean isQuoted = text.startsWith("\"", ++at);
      StringBuilder value = new StringBuilder();
      if (isQuoted) {
        at = unquote(text, at + 1, value);
      } else {
        value.append(stripEnd(text.substring(at, endOfField(text, at))));
      }
      if (isToken(name) && (isQuoted || !value.isEmpty()) && QUOTABLE.matcher(value).matches()) {
        parameters.putIfAbsent(lower(name), value.toString());
      }
    }
    return parameters;
  }

  public static String serialize(String name, String value) {
    String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"");
    return name + "=" + (isToken(value) ? value : '"' + escaped + '"');
  }

  public String essence() {
    return type + "/" + subtype;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(essence());
    parameters.forEach((name, value) -> text.append(';').append(serialize(name, value)));
    return text.toString();
  }

  /** Returns the position of the closing quote, or the end. */
  private static int unquote(String text, int from, StringBuilder value) {
    int at = from;
    for (; at < text.length() && text.charAt(at) != '"'; at++) {
      boolean isEscape = text.charAt(at) == '\\' && at + 1 < text.length();
      value.append(text.charAt(isEscape ? ++at : at));
    }
    return at;
  }

  private static int endOfField(String text, int from) {
    int semicolon = text.indexOf(';', from);
    return semicolon < 0 ? text.length() : semicolon;
  }

  private static int skipSpace(String text, int from) {
    int at = from;
    while (at < text.length() && WHITESPACE.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at;
  }

  private static String stripEnd(String text) {
    int end = text.length();
    while (end > 0 && WHITESPACE.indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return text.substring(0, end);
  }

  private static String lower(String token) {
    return token.toLowerCase(Locale.ROOT);
  }
}
