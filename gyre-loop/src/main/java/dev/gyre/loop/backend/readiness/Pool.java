package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.backend.Work;
import java.util.List;

/** Runs blocking work in the order it was submitted. Safe from any thread. */
sealed interface Pool permits ThreadPool, VirtualPool {
  void submit(Work work);

  /** False if it has begun. */
  boolean cancel(Work work);

  /** Fails what waits and interrupts the user's running work. Returns the threads to wait for. */
  List<Thread> cancelAll();
}
