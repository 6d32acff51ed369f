package dev.gyre.node.path;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Shell patterns: {@code *}, {@code ?}, {@code [a-z]}, {@code **}, braces and {@code +(a|b)}
 * groups. A name that starts with a dot matches only where the pattern has that dot.
 */
public final class Glob {
  private static final int MAX_ALTERNATIVES = 10_000;

  private Glob() {}

  public static boolean matches(String path, String pattern) {
    List<String> names = names(path);
    return expand(pattern).stream().anyMatch(one -> matches(names, names(one)));
  }

  /** The patterns that the braces stand for. */
  public static List<String> expand(String pattern) {
    List<String> all = new ArrayList<>();
    expandInto(all, pattern, 0);
    return all;
  }

  /** For one name of a path, and one part of a pattern that has no braces. */
  public static Pattern forName(String part) {
    StringBuilder regex = new StringBuilder(part.startsWith(".") ? "" : "(?!\\.)");
    List<String> closers = new ArrayList<>();
    for (int at = 0; at < part.length(); at++) {
      char c = part.charAt(at);
      int classEnd = c == '[' ? part.indexOf(']', at + 2) : -1;
      if ("?*+@!".indexOf(c) >= 0 && part.startsWith("(", at + 1) && part.indexOf(')', at) > 0) {
        regex.append(c == '!' ? "(?:(?!(?:" : "(?:");
        closers.add(c == '!' ? ")$).*)" : c == '@' ? ")" : ")" + c);
        at++;
      } else if (!closers.isEmpty() && (c == '|' || c == ')')) {
        regex.append(c == '|' ? "|" : closers.removeLast());
      } else if (classEnd > 0) {
        String members = part.substring(at + 1, classEnd).replaceAll("[\\[\\]\\\\&]", "\\\\$0");
        regex.append('[').append(members.replaceFirst("^!", "^")).append(']');
        at = classEnd;
      } else {
        regex.append(c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(String.valueOf(c)));
      }
    }
    closers.reversed().forEach(regex::append);
    return Pattern.compile(regex.toString(), Pattern.DOTALL);
  }

  private static boolean matches(List<String> names, List<String> parts) {
    if (parts.isEmpty() || names.isEmpty()) {
      return parts.isEmpty() && (names.isEmpty() || names.equals(List.of("")));
    }
    List<String> laterNames = names.subList(1, names.size());
    List<String> laterParts = parts.subList(1, parts.size());
    if (!parts.getFirst().equals("**")) {
      boolean fits =
          names.getFirst().isEmpty()
              ? parts.getFirst().isEmpty()
              : forName(parts.getFirst()).matcher(names.getFirst()).matches();
      return fits && matches(laterNames, laterParts);
    }
    return matches(names, laterParts)
        || (!names.getFirst().startsWith(".")
            && ((laterNames.isEmpty() && laterParts.isEmpty()) || matches(laterNames, parts)));
  }

  private static List<String> names(String path) {
    return List.of(PosixPaths.normalize(path).split("/", -1));
  }

  private static void expandInto(List<String> all, String pattern, int from) {
    int open = pattern.indexOf('{', from);
    List<Integer> cuts = open < 0 ? List.of() : commasAndEnd(pattern, open);
    if (open < 0 && all.size() == MAX_ALTERNATIVES) {
      throw new IllegalArgumentException(
          "A pattern has over " + MAX_ALTERNATIVES + " alternatives");
    } else if (open < 0) {
      all.add(pattern);
    } else if (cuts.size() < 2) {
      expandInto(all, pattern, open + 1);
    } else {
      int start = open + 1;
      for (int cut : cuts) {
        String choice = pattern.substring(start, cut);
        expandInto(
            all, pattern.substring(0, open) + choice + pattern.substring(cuts.getLast() + 1), open);
        start = cut + 1;
      }
    }
  }

  /** Empty if the brace is never closed. */
  private static List<Integer> commasAndEnd(String pattern, int open) {
    List<Integer> cuts = new ArrayList<>();
    for (int at = open, depth = 0; at < pattern.length(); at++) {
      char c = pattern.charAt(at);
      depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      if (depth == 0 || (depth == 1 && c == ',')) {
        cuts.add(at);
      }
      if (depth == 0) {
        return cuts;
      }
    }
    return List.of();
  }
}
