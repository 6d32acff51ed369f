package dev.gyre.sim.choice;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Names one run. A seed draws every choice. A narrowed run takes the usual value for every choice
 * but the listed ones, and has from its seed only the program's random numbers.
 *
 * @param choices by key; null to draw them all
 */
public record Plan(long seed, @Nullable Map<Long, Long> choices) {
  private static final String NONE = "usual";

  public static Plan of(long seed) {
    return new Plan(seed, null);
  }

  public static Plan of(long seed, List<Decision> decisions) {
    Map<Long, Long> choices = new LinkedHashMap<>();
    decisions.forEach(decision -> choices.put(decision.key(), decision.value()));
    return new Plan(seed, choices);
  }

  /** Reads what {@link #toString} wrote. Throws IllegalArgumentException for anything else. */
  public static Plan parse(String text) {
    String[] halves = text.strip().split(":", 2);
    try {
      long seed = Long.parseLong(halves[0]);
      if (halves.length == 1) {
        return of(seed);
      }
      Map<Long, Long> choices = new LinkedHashMap<>();
      for (String choice : halves[1].equals(NONE) ? new String[0] : halves[1].split(",", -1)) {
        String[] sides = (choice + "=").split("=", 2);
        String value = sides[1].replaceFirst("=$", "");
        choices.put(Long.parseLong(sides[0], Character.MAX_RADIX), Long.parseUnsignedLong(value));
      }
      return new Plan(seed, choices);
    } catch (NumberFormatException _) {
      throw new IllegalArgumentException(
          "must be a whole number, or a run as a race's report names it, not '" + text + "'");
    }
  }

  @Override
  public String toString() {
    if (choices == null) {
      return Long.toString(seed);
    }
    return choices.entrySet().stream()
        .map(
            choice -> Long.toString(choice.getKey(), Character.MAX_RADIX) + "=" + choice.getValue())
        .collect(Collectors.joining(",", seed + ":", choices.isEmpty() ? NONE : ""));
  }
}
