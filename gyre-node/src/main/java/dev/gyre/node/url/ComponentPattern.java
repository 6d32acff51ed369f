package dev.gyre.node.url;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The pattern of one component of a URL, such as {@code /books/:id}. */
final class ComponentPattern {
  /** Fixed text has no name, and stands in {@code prefix}. */
  record Part(String name, String expression, String prefix, String suffix, String modifier) {
    boolean isText() {
      return name.isEmpty();
    }

    boolean isNumbered() {
      return !isText() && name.charAt(0) >= '0' && name.charAt(0) <= '9';
    }
  }

  static final String ANYTHING = ".*";

  private final String segment;
  private final String leader;
  private final List<Part> parts;

  /**
   * @param delimiter where a named group ends: "/" in a path, "." in a host, or else ""
   * @throws IllegalArgumentException if the pattern is malformed
   */
  ComponentPattern(String pattern, String delimiter, UnaryOperator<String> encode) {
    segment = "[^" + quoted(delimiter) + "]+?";
    leader = delimiter.equals("/") ? delimiter : "";
    parts = new PatternParser(pattern, segment, leader, encode).parse();
  }

  /** Its normal spelling, a regular expression of JavaScript's, and the names of that's groups. */
  Map<String, Object> describe() {
    StringBuilder spelling = new StringBuilder();
    StringBuilder expression = new StringBuilder("^");
    for (int at = 0; at < parts.size(); at++) {
      spelling.append(spell(at));
      expression.append(expressionOf(parts.get(at)));
    }
    List<Part> groups = parts.stream().filter(part -> !part.isText()).toList();
    return Map.of(
        "pattern", spelling.toString(),
        "source", expression + "$",
        "names", groups.stream().map(Part::name).toList(),
        "hasRegExpGroups", groups.stream().anyMatch(this::hasOwnExpression));
  }

  static String escaped(String text) {
    return text.replaceAll("[+*?:{}()\\\\]", "\\\\$0");
  }

  private static String quoted(String text) {
    return text.replaceAll("[.+*?^${}()\\[\\]|/\\\\]", "\\\\$0");
  }

  private boolean hasOwnExpression(Part part) {
    return !part.expression.equals(segment) && !part.expression.equals(ANYTHING);
  }

  private static String expressionOf(Part part) {
    String prefix = quoted(part.prefix);
    String suffix = quoted(part.suffix);
    if (part.isText()) {
      return part.modifier.isEmpty() ? prefix : "(?:" + prefix + ")" + part.modifier;
    }
    if (part.modifier.isEmpty() || part.modifier.equals("?")) {
      String group = "(" + part.expression + ")";
      return ((prefix + suffix).isEmpty() ? group : "(?:" + prefix + group + suffix + ")")
          + part.modifier;
    }
    String one = "(?:" + part.expression + ")";
    if ((prefix + suffix).isEmpty()) {
      return "(" + one + part.modifier + ")";
    }
    String many = "(" + one + "(?:" + suffix + prefix + one + ")*)";
    return "(?:" + prefix + many + suffix + ")" + (part.modifier.equals("*") ? "?" : "");
  }

  private String spell(int at) {
    Part part = parts.get(at);
    if (part.isText()) {
      return part.modifier.isEmpty()
          ? escaped(part.prefix)
          : "{" + escaped(part.prefix) + "}" + part.modifier;
    }
    boolean inBraces = needsBraces(at);
    String group = part.isNumbered() ? "" : ":" + part.name;
    if (part.isNumbered() && part.expression.equals(ANYTHING) && (inBraces || standsApart(at))) {
      group += "*";
    } else if (!isNameAlone(part)) {
      group += "(" + part.expression + ")";
    } else if (continuesName(part.suffix)) {
      group += "\\";
    }
    String whole = escaped(part.prefix) + group + escaped(part.suffix);
    return (inBraces ? "{" + whole + "}" : whole) + part.modifier;
  }

  /** Whether an asterisk there would not be read as the modifier of the part before it. */
  private boolean standsApart(int at) {
    return at == 0
        || parts.get(at - 1).isText()
        || !parts.get(at - 1).modifier.isEmpty()
        || !parts.get(at).prefix.isEmpty();
  }

  private boolean needsBraces(int at) {
    Part part = parts.get(at);
    if (!part.suffix.isEmpty() || !(part.prefix.isEmpty() || part.prefix.equals(leader))) {
      return true;
    }
    if (isNameAlone(part) && part.modifier.isEmpty() && at + 1 < parts.size()) {
      Part next = parts.get(at + 1);
      if (next.isText()
          ? continuesName(next.prefix)
          : next.isNumbered() && (next.prefix + next.suffix).isEmpty()) {
        return true;
      }
    }
    return part.prefix.isEmpty()
        && !leader.isEmpty()
        && at > 0
        && parts.get(at - 1).isText()
        && parts.get(at - 1).prefix.endsWith(leader);
  }

  private boolean isNameAlone(Part part) {
    return !part.isNumbered() && part.expression.equals(segment);
  }

  private static boolean continuesName(String text) {
    return !text.isEmpty() && PatternToken.isOfName(text.codePointAt(0), false);
  }
}
