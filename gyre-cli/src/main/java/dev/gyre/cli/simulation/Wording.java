package dev.gyre.cli.simulation;

import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A run's output as words, some of which are known not to matter.
 *
 * <p>The usual forms of times and ids are blanked by their look. The others are found by running
 * the same schedule with other clocks and random numbers: a word that changes then is not a result.
 */
final class Wording {
  private static final String DURATION = "\\d+(?:\\.\\d+)? ?(?:ns|µs|us|ms|s)";

  /** Reporters add these only to what was slow. */
  private static final Pattern ASIDE = Pattern.compile(" ?\\(" + DURATION + "\\)");

  /** The simulation's clock starts in 2030, which is 1,893,456,000 seconds after 1970. */
  private static final Pattern TIME_OR_ID =
      Pattern.compile(
          String.join(
              "|",
              "(?<![\\w.])" + DURATION + "\\b",
              "(?<=duration_ms:? )[\\d.]+",
              "\\b20(?:29|30)-\\d\\d-\\d\\d[T ][\\d:.]+",
              "\\b1893[4-5]\\d{5}(?:\\d{3})?(?:\\.\\d+)?\\b",
              "\\b\\p{XDigit}{8}-\\p{XDigit}{4}-4\\p{XDigit}{3}-\\p{XDigit}{4}-\\p{XDigit}{12}\\b"));

  private static final Pattern WORD = Pattern.compile("[^\\s,;:='\"()\\[\\]{}<>|]+|[^ ]");

  private final List<String> words;
  private final BitSet ignored = new BitSet();

  Wording(String text) {
    words = WORD.matcher(text).results().map(MatchResult::group).toList();
  }

  static String withoutTimes(String text) {
    return TIME_OR_ID.matcher(ASIDE.matcher(text).replaceAll("")).replaceAll("#");
  }

  /** {@code twin} is of the same schedule. */
  void ignoreWhatDiffersIn(Wording twin) {
    for (int at = 0; at < words.size() && twin.words.size() == words.size(); at++) {
      if (!words.get(at).equals(twin.words.get(at))) {
        ignored.set(at);
      }
    }
  }

  /** If they match, this one learns what the other ignores. */
  boolean takesIn(Wording other) {
    boolean matches =
        words.size() == other.words.size()
            && IntStream.range(0, words.size())
                .allMatch(
                    at ->
                        ignored.get(at)
                            || other.ignored.get(at)
                            || words.get(at).equals(other.words.get(at)));
    if (matches) {
      ignored.or(other.ignored);
    }
    return matches;
  }
}
