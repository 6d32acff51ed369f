package dev.gyre.sim.kernel;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** The seeded choices that decide a schedule. */
public final class Chance {
  private final SplittableRandom random;

  public Chance(SplittableRandom random) {
    this.random = random;
  }

  public boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }

  /** Draws nothing for a probability of 0, so that a fault which is off moves no schedule. */
  public boolean happens(double probability) {
    return probability > 0 && random.nextDouble() < probability;
  }

  /** Both ends included. */
  public long between(long least, long most) {
    return random.nextLong(least, most + 1);
  }

  /** From a positive {@code least} to {@code most}, each order of magnitude about as likely. */
  public long anyScale(long least, long most) {
    int doublings = Long.numberOfLeadingZeros(least) - Long.numberOfLeadingZeros(most);
    long floor = Math.min(most, least << random.nextInt(doublings + 1));
    return between(floor, Math.min(most, 2 * floor - 1));
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  void shuffle(List<?> items) {
    Collections.shuffle(items, random);
  }
}
