package dev.gyre.sim.choice;

import dev.gyre.loop.observe.Site;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A choice that did not fall the usual way.
 *
 * @param key the same in every run in which as many choices of its topic came before it
 */
public record Decision(
    long key, Choice choice, long usual, long value, String subject, @Nullable Site site) {

  public Decision withValue(long other) {
    return new Decision(key, choice, usual, other, subject, site);
  }

  public String inWords() {
    return choice.wording.formatted(subject, choice.isTime ? time(value) : Long.toString(value));
  }

  private static String time(long nanos) {
    return nanos < 1_000_000
        ? Math.ceilDiv(nanos, 1000) + " µs"
        : String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
  }
}
