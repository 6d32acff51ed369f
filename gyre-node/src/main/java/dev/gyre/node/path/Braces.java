package dev.gyre.node.path;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands the lists and ranges of a pattern, such as <code>{a,b}</code> and <code>{1..9..2}</code>.
 */
final class Braces {
  private static final int MAX_ALTERNATIVES = 10_000;
  private static final Pattern RANGE =
      Pattern.compile(
          "(?:(-?\\d{1,18})\\.\\.(-?\\d{1,18})|([a-zA-Z])\\.\\.([a-zA-Z]))(?:\\.\\.-?(\\d{1,18}))?");

  private final List<String> all = new ArrayList<>();

  private Braces() {}

  static List<String> expand(String pattern) {
    Braces braces = new Braces();
    braces.expand(pattern, 0);
    return braces.all;
  }

  private void expand(String pattern, int from) {
    int open = pattern.indexOf('{', from);
    if (open < 0) {
      checkCount(all.size() + 1L);
      all.add(pattern);
      return;
    }
    List<Integer> cuts =
        pattern.startsWith("$", open - 1) ? List.of() : commasAndEnd(pattern, open);
    List<String> choices = new ArrayList<>();
    int start = open + 1;
    for (int cut : cuts) {
      choices.add(pattern.substring(start, cut));
      start = cut + 1;
    }
    choices = choices.size() == 1 ? range(choices.getFirst()) : choices;
    if (choices.isEmpty()) {
      expand(pattern, open + 1);
    }
    for (String choice : choices) {
      expand(pattern.substring(0, open) + choice + pattern.substring(start), open);
    }
  }

  /** Empty if the text is no range. An end with a leading zero gives all numbers one width. */
  private static List<String> range(String text) {
    Matcher ends = RANGE.matcher(text);
    if (!ends.matches()) {
      return List.of();
    }
    boolean isLetters = ends.group(3) != null;
    long first = isLetters ? ends.group(3).charAt(0) : Long.parseLong(ends.group(1));
    long last = isLetters ? ends.group(4).charAt(0) : Long.parseLong(ends.group(2));
    long step = ends.group(5) == null ? 1 : Math.max(1, Long.parseLong(ends.group(5)));
    long count = Math.abs(last - first) / step + 1;
    checkCount(count);
    boolean isPadded = !isLetters && text.matches("(.*\\.)?-?0\\d.*");
    int width = isPadded ? Math.max(ends.group(1).length(), ends.group(2).length()) : 1;
    List<String> values = new ArrayList<>();
    for (long value = first; values.size() < count; value += last < first ? -step : step) {
      values.add(
          isLetters
              ? Character.toString((int) value)
              : String.format(Locale.ROOT, "%0" + width + "d", value));
    }
    return values;
  }

  private static void checkCount(long count) {
    if (count > MAX_ALTERNATIVES) {
      throw new IllegalArgumentException(
          "A pattern has over " + MAX_ALTERNATIVES + " alternatives");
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
