package dev.gyre.sim.choice;

import java.util.List;

/**
 * The few long delays of one seed. Most races need one or two operations to be very late and the
 * rest to be on time, which delaying everything a little never gives.
 *
 * <p>They follow from the seed and the operations' keys alone, so a search can tell what a seed
 * would do without running it.
 */
public final class Stalls {
  public static final long SHORTEST_NANOS = 10_000_000;

  /** A seed does not know how many operations will come, so each guesses at another number. */
  private static final List<Integer> ODDS = List.of(2, 6, 20, 60, 200, 2000);

  private final Dice dice = new Dice();
  private final long seed;
  private final int odds;
  private int left;
  private long budget;

  /** Together they take at most {@code budgetNanos}. */
  public Stalls(long seed, long budgetNanos) {
    this.seed = Dice.mix(seed, -1);
    budget = budgetNanos;
    dice.cast(this.seed, 0);
    left = dice.nextInt(4);
    odds = ODDS.get(dice.nextInt(ODDS.size()));
  }

  public boolean areOver() {
    return left == 0 || budget < SHORTEST_NANOS;
  }

  /** For each operation in turn: its stall, or 0. */
  public long at(long key) {
    if (areOver() || !dice.cast(seed, key).oneIn(odds)) {
      return 0;
    }
    long stall = dice.anyScale(SHORTEST_NANOS, budget);
    left--;
    budget -= stall;
    return stall;
  }
}
