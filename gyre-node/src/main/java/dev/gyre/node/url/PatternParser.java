package dev.gyre.node.url;

import dev.gyre.node.url.ComponentPattern.Part;
import dev.gyre.node.url.PatternToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the pattern of one component of a URL into its parts. */
final class PatternParser {
  private final List<PatternToken> tokens;
  private final String segment;
  private final String leader;
  private final UnaryOperator<String> encode;
  private final List<Part> parts = new ArrayList<>();
  private final StringBuilder fixed = new StringBuilder();
  private int at;
  private int unnamed;

  /**
   * @param segment the expression for a group that gives none
   * @param leader the character that belongs to the group after it, or ""
   * @param encode spells fixed text as a URL does
   */
  PatternParser(String pattern, String segment, String leader, UnaryOperator<String> encode) {
    tokens = PatternToken.split(pattern);
    this.segment = segment;
    this.leader = leader;
    this.encode = encode;
  }

  List<Part> parse() {
    while (at < tokens.size()) {
      String before = take(Kind.CHAR);
      String name = take(Kind.NAME);
      String expression = takeExpression(name);
      if (name != null || expression != null) {
        boolean leads = leader.equals(before);
        fixed.append(leads || before == null ? "" : before);
        add(leads ? leader : "", name, expression, "");
        continue;
      }
      String text = before != null ? before : take(Kind.ESCAPED);
      if (text != null) {
        fixed.append(text);
      } else if (take(Kind.OPEN) != null) {
        readBraces();
      } else {
        endFixedText();
        require(Kind.END);
      }
    }
    return parts;
  }

  private void readBraces() {
    String prefix = takeText();
    String name = take(Kind.NAME);
    String expression = takeExpression(name);
    String suffix = takeText();
    require(Kind.CLOSE);
    add(prefix, name, expression, suffix);
  }

  private void add(
      String prefix, @Nullable String name, @Nullable String expression, String suffix) {
    Kind next = tokens.get(at).kind();
    String modifier =
        next == Kind.MODIFIER || next == Kind.ASTERISK ? tokens.get(at++).value() : "";
    boolean isText = name == null && expression == null;
    if (isText && modifier.isEmpty()) {
      fixed.append(prefix);
      return;
    }
    endFixedText();
    if (isText) {
      if (!prefix.isEmpty()) {
        parts.add(new Part("", "", encoded(prefix), "", modifier));
      }
      return;
    }
    String key = name != null ? name : Integer.toString(unnamed++);
    if (parts.stream().anyMatch(part -> part.name().equals(key))) {
      throw new IllegalArgumentException("two groups are named '" + key + "'");
    }
    parts.add(
        new Part(
            key,
            expression != null ? expression : segment,
            encoded(prefix),
            encoded(suffix),
            modifier));
  }

  private void endFixedText() {
    if (!fixed.isEmpty()) {
      parts.add(new Part("", "", encoded(fixed.toString()), "", ""));
      fixed.setLength(0);
    }
  }

  private String encoded(String text) {
    return text.isEmpty() ? text : encode.apply(text);
  }

  private @Nullable String takeExpression(@Nullable String name) {
    String given = take(Kind.REGEXP);
    return given == null && name == null && take(Kind.ASTERISK) != null
        ? ComponentPattern.ANYTHING
        : given;
  }

  private String takeText() {
    StringBuilder text = new StringBuilder();
    while (tokens.get(at).kind() == Kind.CHAR || tokens.get(at).kind() == Kind.ESCAPED) {
      text.append(tokens.get(at++).value());
    }
    return text.toString();
  }

  private @Nullable String take(Kind kind) {
    return tokens.get(at).kind() == kind ? tokens.get(at++).value() : null;
  }

  private void require(Kind kind) {
    if (take(kind) == null) {
      throw new IllegalArgumentException("it is malformed at index " + tokens.get(at).index());
    }
  }
}
