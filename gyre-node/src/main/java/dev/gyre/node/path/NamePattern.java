package dev.gyre.node.path;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates one part of a glob, without slashes or braces, into a regular expression. */
final class NamePattern {
  private static final String NO_DOT = "(?!\\.)";
  private static final String NOTHING = "(?!)";
  private static final Pattern SET =
      Pattern.compile("\\[([!^]?+)(]?+(?:\\[:[a-z]+:]|[^]])*+)]", Pattern.DOTALL);
  private static final Pattern MEMBER =
      Pattern.compile("\\[:([a-z]+):]|(.)(?:-(.))?", Pattern.DOTALL);
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("alnum", "\\p{L}\\p{Nl}\\p{Nd}"),
          Map.entry("alpha", "\\p{L}\\p{Nl}"),
          Map.entry("ascii", "\\x00-\\x7f"),
          Map.entry("blank", "\\p{Zs}\\t"),
          Map.entry("cntrl", "\\p{Cc}"),
          Map.entry("digit", "\\p{Nd}"),
          Map.entry("graph", "[^\\p{Z}\\p{C}]"),
          Map.entry("lower", "\\p{Ll}"),
          Map.entry("print", "\\P{C}"),
          Map.entry("punct", "\\p{P}"),
          Map.entry("space", "\\p{Z}\\t-\\r"),
          Map.entry("upper", "\\p{Lu}"),
          Map.entry("word", "\\p{L}\\p{Nl}\\p{Nd}\\p{Pc}"),
          Map.entry("xdigit", "A-Fa-f0-9"));

  private NamePattern() {}

  static Pattern compile(String part) {
    boolean isLiteral = part.equals(".") || part.equals("..");
    String regex = (isLiteral ? "" : "(?!\\.\\.?\\z)") + translate(part, true, "");
    return Pattern.compile(part.matches("\\*+") ? "(?=.)" + regex : regex, Pattern.DOTALL);
  }

  /** {@code after} is the glob that follows, which a negated group has to look ahead to. */
  private static String translate(String glob, boolean isAtStart, String after) {
    StringBuilder regex = new StringBuilder();
    Matcher set = SET.matcher(glob);
    for (int at = 0; at < glob.length(); ) {
      String guard = isAtStart && at == 0 ? NO_DOT : "";
      int c = glob.codePointAt(at);
      List<Integer> cuts = "?*+@!".indexOf(c) >= 0 ? barsAndEnd(glob, at + 1) : List.of();
      if (!cuts.isEmpty()) {
        regex.append(group(glob, at, cuts, isAtStart && at == 0, after));
        at = cuts.getLast() + 1;
      } else if (c == '[' && set.region(at, glob.length()).lookingAt()) {
        regex.append(set.group().equals("[.]") ? "" : guard).append(setOf(set));
        at = set.end();
      } else {
        regex.append(c == '*' ? guard + ".*" : c == '?' ? guard + "." : literal(c));
        at += Character.charCount(c);
      }
    }
    return regex.toString();
  }

  private static String group(
      String glob, int at, List<Integer> cuts, boolean isAtStart, String after) {
    char kind = glob.charAt(at);
    String rest = glob.substring(cuts.getLast() + 1) + after;
    List<String> first = new ArrayList<>();
    List<String> later = new ArrayList<>();
    int start = at + 2;
    for (int cut : cuts) {
      String choice = glob.substring(start, cut);
      first.add(
          kind == '!'
              ? translate(choice + rest, isAtStart, "")
              : translate(choice, isAtStart, rest));
      later.add(isAtStart && (kind == '*' || kind == '+') ? translate(choice, false, rest) : "");
      start = cut + 1;
    }
    String once = "(?:" + String.join("|", first) + ")";
    String again = isAtStart ? "(?:" + String.join("|", later) + ")" : once;
    return switch (kind) {
      case '!' -> "(?!" + once + "\\z)" + (isAtStart ? NO_DOT : "") + ".*";
      case '?' -> once + "?";
      case '+' -> once + again + "*";
      case '*' -> "(?:" + once + again + "*)?";
      default -> once;
    };
  }

  /** Empty unless a parenthesis opens at {@code open} and is closed. */
  private static List<Integer> barsAndEnd(String glob, int open) {
    List<Integer> cuts = new ArrayList<>();
    Matcher set = SET.matcher(glob);
    for (int at = open + 1, depth = 1; glob.startsWith("(", open) && at < glob.length(); at++) {
      char c = glob.charAt(at);
      if (c == '[' && set.region(at, glob.length()).lookingAt()) {
        at = set.end() - 1;
      }
      depth += c == '(' && "?*+@!".indexOf(glob.charAt(at - 1)) >= 0 ? 1 : c == ')' ? -1 : 0;
      if (depth == 0 || (depth == 1 && c == '|')) {
        cuts.add(at);
      }
      if (depth == 0) {
        return cuts;
      }
    }
    return List.of();
  }

  private static String setOf(Matcher set) {
    StringBuilder members = new StringBuilder();
    for (Matcher member = MEMBER.matcher(set.group(2)); member.find(); ) {
      if (member.group(1) != null) {
        members.append(CLASSES.getOrDefault(member.group(1), ""));
        continue;
      }
      int first = member.group(2).codePointAt(0);
      int last = member.group(3) == null ? first : member.group(3).codePointAt(0);
      members.append(first <= last ? literal(first) + "-" + literal(last) : "");
    }
    return members.isEmpty() ? NOTHING : (set.group(1).isEmpty() ? "[" : "[^") + members + "]";
  }

  private static String literal(int character) {
    return "\\x{" + Integer.toHexString(character) + "}";
  }
}
