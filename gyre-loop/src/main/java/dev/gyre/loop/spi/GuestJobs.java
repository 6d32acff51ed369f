package dev.gyre.loop.spi;

import java.util.function.Predicate;

/**
 * The promises of another language on the same loop. Its jobs run straight after Java's in every
 * drain. No method may throw.
 */
public interface GuestJobs {
  /** Runs promise jobs until none is left. */
  void runJobs();

  /** Reports the rejections that are still unhandled, and returns whether there were any. */
  boolean reportRejections();

  /** Knows, by name, the classes that run the guest, and so are no code of the user's. */
  Predicate<String> engineClasses();
}
