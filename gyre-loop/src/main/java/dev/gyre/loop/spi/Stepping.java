package dev.gyre.loop.spi;

/** What a simulator needs to run a loop one iteration at a time, and to do its waiting for it. */
public interface Stepping {
  /** Whether it is neither running nor closed. */
  boolean isAtRest();

  boolean isAlive();

  boolean isStopping();

  /** How long its next poll would wait; for ever if it has nothing at all to do. */
  long timeoutNanos();
}
