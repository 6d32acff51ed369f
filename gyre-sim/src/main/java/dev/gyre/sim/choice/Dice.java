package dev.gyre.sim.choice;

import java.util.random.RandomGenerator;

/** Random numbers that depend on a seed and a key, and so not on what else has been drawn. */
public final class Dice implements RandomGenerator {
  private long state;

  /** Spreads two numbers over one, so that neighbours have nothing in common. */
  public static long mix(long one, long other) {
    long bits = (one * 0x9E37_79B9_7F4A_7C15L + other) * 0xD134_2543_DE82_EF95L;
    bits = (bits ^ (bits >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    bits = (bits ^ (bits >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    return bits ^ (bits >>> 32);
  }

  Dice cast(long seed, long key) {
    state = mix(seed, key);
    return this;
  }

  @Override
  public long nextLong() {
    return mix(state++, 1);
  }

  public boolean oneIn(int odds) {
    return nextInt(odds) == 0;
  }

  /** Both ends included. */
  public long between(long least, long most) {
    return nextLong(least, most + 1);
  }

  /** From a positive {@code least} to {@code most}, each order of magnitude about as likely. */
  public long anyScale(long least, long most) {
    int doublings = Long.numberOfLeadingZeros(least) - Long.numberOfLeadingZeros(most);
    long floor = Math.min(most, least << nextInt(doublings + 1));
    return between(floor, Math.min(most, 2 * floor - 1));
  }
}
