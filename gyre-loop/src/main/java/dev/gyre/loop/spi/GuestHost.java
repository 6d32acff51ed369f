package dev.gyre.loop.spi;

/** What another language needs in order to run on a loop. For the loop's thread, unless stated. */
public interface GuestHost {
  void join(GuestJobs guest);

  void leave(GuestJobs guest);

  /** Runs the guest's code between runs of the loop, where observers see it. No drain follows. */
  void runMain(Runnable script);

  /** Whether the calling thread may use the loop now. Safe from any thread. */
  boolean isLoopThread();

  /** Whether the calling thread is an async function of this loop. Safe from any thread. */
  boolean isInAsyncFunction();
}
