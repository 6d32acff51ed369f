package dev.gyre.node.sqlite;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the parameters of a statement, which JDBC knows only by their number. */
final class ParameterNames {
  /** What may look like a parameter and is none, or else a parameter. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\[[^]]*+]|--[^\\n]*+|/\\*.*?(?:\\*/|$)"
              + "|(\\?\\d*+|[:@$][\\w$\\P{ASCII}]++)|[\\w$\\P{ASCII}]++",
          Pattern.DOTALL);

  private ParameterNames() {}

  /** The name of each of the first {@code count}, with its prefix; empty for one that has none. */
  static List<String> in(String sql, int count) {
    List<String> names = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(sql); names.size() < count && token.find(); ) {
      String name = token.group(1);
      if (name != null && name.startsWith("?")) {
        int number = name.length() == 1 ? names.size() + 1 : Integer.parseInt(name.substring(1));
        names.addAll(Collections.nCopies(Math.max(0, number - names.size()), ""));
      } else if (name != null && !names.contains(name)) {
        names.add(name);
      }
    }
    return names;
  }
}
