package dev.gyre.loop.backend.readiness;

import java.util.function.BooleanSupplier;

/**
 * Spins through waits that are over sooner than a thread could sleep and be woken. Each failure
 * doubles the number of waits for which it does not try, so long waits waste next to nothing.
 */
final class Spin {
  private static final long LIMIT_NANOS = 50_000;
  private static final int MOST_SKIPPED = 1023;
  private static final boolean HAS_OTHER_CORE = Runtime.getRuntime().availableProcessors() > 1;

  private final BooleanSupplier isOver;
  private int penalty;
  private int toSkip;

  Spin(BooleanSupplier isOver) {
    this.isOver = isOver;
  }

  /** Returns when the wait is over, or is not worth spinning for. One thread at a time. */
  void await() {
    if (!HAS_OTHER_CORE || isOver.getAsBoolean()) {
      return;
    }
    if (toSkip > 0) {
      toSkip--;
      return;
    }
    for (long start = System.nanoTime(); System.nanoTime() - start < LIMIT_NANOS; ) {
      Thread.onSpinWait();
      if (isOver.getAsBoolean()) {
        penalty /= 2;
        return;
      }
    }
    penalty = Math.min(2 * penalty + 1, MOST_SKIPPED);
    toSkip = penalty;
  }
}
