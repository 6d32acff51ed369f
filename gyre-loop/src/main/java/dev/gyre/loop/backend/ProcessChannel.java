package dev.gyre.loop.backend;

import org.jspecify.annotations.Nullable;

/**
 * A child process. Closing it leaves the child and its pipes alone, and the back end still reaps it
 * when it ends.
 */
public interface ProcessChannel extends Channel {
  long pid();

  /** This end of the child's descriptor, or null if that is not piped. */
  @Nullable StreamChannel pipe(int fd);

  /** Sends the signal that has this number on Linux. Not after the exit has been reported. */
  void kill(int signal);
}
