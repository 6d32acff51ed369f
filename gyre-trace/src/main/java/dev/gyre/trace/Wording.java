package dev.gyre.trace;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How reports write durations, and text that comes from the program. */
final class Wording {
  private static final int MAX_LENGTH = 200;

  private Wording() {}

  static String of(Duration duration) {
    double millis = duration.toNanos() / 1e6;
    return millis >= 1000
        ? String.format(Locale.ROOT, "%.1f s", millis / 1000)
        : String.format(Locale.ROOT, millis >= 10 ? "%.0f ms" : "%.2f ms", millis);
  }

  /** One bounded line, with nothing in it that a terminal would obey. */
  static String plain(String text) {
    String cut = text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
    return cut.replaceAll("[\\p{Cc}\\p{Cf}]", " ");
  }

  /**
   * Equal lines as one with a count, in the order of their first appearance, and no more than so
   * many.
   */
  static List<String> merged(Stream<String> lines, int most) {
    Map<String, Long> counts =
        lines.collect(
            Collectors.groupingBy(line -> line, LinkedHashMap::new, Collectors.counting()));
    Stream<String> shown =
        counts.entrySet().stream()
            .limit(most)
            .map(
                each ->
                    each.getValue() == 1
                        ? each.getKey()
                        : each.getKey() + " (" + each.getValue() + " of them)");
    long left = counts.values().stream().skip(most).mapToLong(Long::longValue).sum();
    return Stream.concat(shown, left == 0 ? Stream.empty() : Stream.of("and " + left + " more"))
        .toList();
  }
}
