package dev.gyre.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/**
 * Times small operations on request. Each line of input is the name of some work, how many
 * operations to do, and how many make a batch. The answer is the nanoseconds that they took, and
 * the bytes that this thread allocated.
 *
 * <ul>
 *   <li>{@code immediates}, {@code ticks}, {@code jobs}, {@code stat}: each callback starts the
 *       next, on a loop that has a listening socket to poll.
 *   <li>{@code awaits}: one async function awaits promises that are already fulfilled.
 *   <li>{@code timers}: arms a batch with 1,000 different delays, then cancels and forgets it.
 *   <li>{@code posts}: another thread posts a batch, then waits until it has run.
 *   <li>{@code echo}: a read and a write, between two sockets of one loop.
 * </ul>
 */
final class Operations {
  static final Runnable NOTHING = () -> {};

  /** Returns when all operations are done. */
  interface Work {
    void run(int count, int batch);
  }

  private Operations() {}

  static void serve(Map<String, Work> works) {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    for (String line = IO.readln(); line != null; line = IO.readln()) {
      String[] words = line.split(" ", -1);
      Work work = works.get(words[0]);
      if (work == null) {
        throw new IllegalArgumentException("There is no work named " + words[0]);
      }
      long allocated = threads.getCurrentThreadAllocatedBytes();
      long start = System.nanoTime();
      work.run(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
      long nanos = System.nanoTime() - start;
      IO.println(nanos + " " + (threads.getCurrentThreadAllocatedBytes() - allocated));
    }
  }

  /** The delay of a batch's timer. */
  static long millis(long index) {
    return 60_000 + index * 7919 % 1000;
  }

  /** For a loop that runs on another thread. */
  static Work postsTo(Executor loop) {
    return (count, batch) -> {
      Semaphore ran = new Semaphore(0);
      for (int done = 0; done < count; done += batch) {
        for (int i = 1; i < batch; i++) {
          loop.execute(NOTHING);
        }
        loop.execute(ran::release);
        ran.acquireUninterruptibly();
      }
    };
  }
}
