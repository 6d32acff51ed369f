package dev.gyre.sim.choice;

/**
 * How long something may take, in nanoseconds.
 *
 * @param mayStall true for the defaults, which are skewed towards the quick end. A user's own span
 *     is drawn evenly, and never left.
 */
public record Span(long least, long most, boolean mayStall) {
  public static Span exactly(long least, long most) {
    return new Span(least, most, false);
  }

  public static Span roughly(long least, long most) {
    return new Span(least, most, true);
  }

  long draw(Dice dice) {
    return mayStall ? dice.anyScale(least, most) : dice.between(least, most);
  }

  /** Near the quick end. It varies with the key, or like operations would march in step. */
  long usual(long key) {
    long range = Math.min(most - least, mayStall ? 8 * least : most / 8);
    return least + key % (range + 1);
  }
}
