package dev.gyre.node.worker;

import java.util.List;

/** What a {@link WorkerThread} runs. */
public interface WorkerProgram extends AutoCloseable {
  /** Returns the exit code. */
  int run();

  /**
   * Stops it, running none of its JavaScript. Safe from any thread. It can miss JavaScript that is
   * only just being entered, so it is repeated until {@link #run} ends.
   */
  void terminate();

  /** How long its loop has run, and how much of that it waited, in nanoseconds. Any thread. */
  List<Long> loopTimes();

  @Override
  void close();
}
