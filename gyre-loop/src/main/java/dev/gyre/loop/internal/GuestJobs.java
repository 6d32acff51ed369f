package dev.gyre.loop.internal;

/**
 * The promises of another language on the same loop. Its jobs run straight after Java's in every
 * drain. Neither method may throw.
 */
public interface GuestJobs {
  /** Runs promise jobs until none is left. */
  void runJobs();

  /** Reports the rejections that are still unhandled, and returns whether there were any. */
  boolean reportRejections();
}
