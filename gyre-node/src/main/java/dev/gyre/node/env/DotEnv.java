package dev.gyre.node.env;

import java.util.Map;
import java.util.TreeMap;

/** Reads the text of a .env file. As in Node, a line that is no assignment is passed over. */
public final class DotEnv {
  private static final String QUOTES = "\"'`";

  private final String text;
  private int at;

  private DotEnv(String text) {
    this.text = (text.startsWith("\uFEFF") ? text.substring(1) : text).replaceAll("\r\n?", "\n");
  }

  /** The variables by name, in order of name. The last assignment to a name wins. */
  public static Map<String, String> parse(String text) {
    return new DotEnv(text).assignments();
  }

  private Map<String, String> assignments() {
    Map<String, String> variables = new TreeMap<>();
    for (; at < text.length(); at = endOfLine() + 1) {
      String line = text.substring(at, endOfLine());
      int equals = line.indexOf('=');
      String name = equals < 0 ? "" : line.substring(0, equals).strip();
      if (!name.isEmpty() && !name.startsWith("#")) {
        at += line.length() - line.substring(equals + 1).stripLeading().length();
        variables.put(name.replaceFirst("^export +", ""), value());
      }
    }
    return variables;
  }

  /** Leaves {@code at} on the last line of the value: one in quotes may span several. */
  private String value() {
    String rest = text.substring(at, endOfLine());
    if (rest.isEmpty() || QUOTES.indexOf(rest.charAt(0)) < 0) {
      return rest.split("#", 2)[0].strip();
    }
    char quote = rest.charAt(0);
    int closing = text.indexOf(quote, at + 1);
    if (closing < 0) {
      return rest;
    }
    String quoted = text.substring(at + 1, closing);
    at = closing;
    return quote == '"' ? quoted.replace("\\n", "\n") : quoted;
  }

  private int endOfLine() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }
}
