package dev.gyre.node.path;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Shell patterns: {@code *}, {@code ?}, {@code [a-z]}, {@code [[:alpha:]]}, {@code **}, braces and
 * {@code +(a|b)} groups. A name that starts with a dot matches only where the pattern has that dot.
 */
public final class Glob {
  private Glob() {}

  /** For a path that a search has found, whatever "./" it or the pattern starts with. */
  public static boolean matches(String path, String pattern) {
    List<String> names = names(PosixPaths.normalize(path));
    return expand(pattern).stream()
        .anyMatch(one -> matches(names, names(PosixPaths.normalize(one))));
  }

  /** For path.matchesGlob, to which "./a" and "a" differ. */
  public static boolean matchesAsWritten(String path, String pattern) {
    List<String> names = names(path);
    return expand(pattern.replace('\\', '/')).stream().anyMatch(one -> matches(names, names(one)));
  }

  /** The patterns that the braces stand for. */
  public static List<String> expand(String pattern) {
    return Braces.expand(pattern);
  }

  /** For one name of a path, and one part of a pattern that has no braces. */
  public static Pattern forName(String part) {
    return NamePattern.compile(part);
  }

  private static boolean matches(List<String> names, List<String> parts) {
    if (parts.isEmpty() || names.isEmpty()) {
      return parts.isEmpty() && (names.isEmpty() || names.equals(List.of("")));
    }
    List<String> laterNames = names.subList(1, names.size());
    List<String> laterParts = parts.subList(1, parts.size());
    if (!parts.getFirst().equals("**")) {
      return forName(parts.getFirst()).matcher(names.getFirst()).matches()
          && matches(laterNames, laterParts);
    }
    return matches(names, laterParts)
        || (!names.getFirst().startsWith(".")
            && ((laterNames.isEmpty() && laterParts.isEmpty()) || matches(laterNames, parts)));
  }

  /** Without the inner names that lead nowhere, and those that a ".." takes back. */
  private static List<String> names(String path) {
    String[] all = path.split("/+", -1);
    List<String> kept = new ArrayList<>();
    for (int at = 0; at < all.length; at++) {
      if (all[at].equals("..") && !kept.isEmpty() && !kept.getLast().matches("\\.{0,2}|\\*\\*")) {
        kept.removeLast();
        if (kept.isEmpty() && at + 1 < all.length && all[at + 1].equals("**")) {
          kept.add(".");
        }
      } else if (!all[at].equals(".") || at == 0 || at == all.length - 1) {
        kept.add(all[at]);
      }
    }
    return kept.isEmpty() || kept.equals(List.of(".", ""))
        ? List.of(kept.isEmpty() ? "" : ".")
        : kept;
  }
}
