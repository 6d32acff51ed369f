package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.backend.Work;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A loop's pools, and the work that they have finished. For the loop's thread, unless stated. */
final class Pools {
  /** A thread can be stuck for good, say in opening a FIFO, and closing must still return. */
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

  private final Runnable wakeLoop;
  private final Pool shared;
  private final Map<String, Pool> byName = new LinkedHashMap<>();
  private final Queue<Work> finished = new ConcurrentLinkedQueue<>();
  private final BitSet threadNumbers = new BitSet();
  private boolean finishing;

  Pools(int sharedSize, Runnable wakeLoop) {
    this.wakeLoop = wakeLoop;
    shared = new ThreadPool(PoolSpec.ofDefaults(PoolSpec.SHARED_NAME, sharedSize), this);
    byName.put(PoolSpec.SHARED_NAME, shared);
  }

  void submit(Work work) {
    if (finishing) {
      fail(work, new SystemException(ErrorCode.ECANCELED, "queue_work"));
    } else {
      poolOf(work).submit(work);
    }
  }

  boolean cancel(Work work) {
    return poolOf(work).cancel(work);
  }

  /** Moves finished work to {@code batch}. Only the loop adds work, so this ends. */
  void collectFinished(Queue<? super Work> batch) {
    for (Work work = finished.poll(); work != null; work = finished.poll()) {
      batch.add(work);
    }
  }

  void finish() {
    finishing = true;
    List<Thread> busy =
        byName.values().stream().flatMap(pool -> pool.cancelAll().stream()).toList();
    long deadline = System.nanoTime() + TIME_TO_FINISH.toNanos();
    boolean interrupted = Thread.interrupted();
    try {
      for (Thread thread : busy) {
        if (!thread.join(Duration.ofNanos(deadline - System.nanoTime()))) {
          System.getLogger("dev.gyre.loop")
              .log(Level.WARNING, "Closed a loop while {0} is still busy", thread.getName());
        }
      }
    } catch (InterruptedException _) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** From any thread. */
  void report(Work work) {
    finished.add(work);
    wakeLoop.run();
  }

  /** From any thread. */
  void fail(Work work, SystemException reason) {
    work.error = reason;
    report(work);
  }

  /** The lowest that no thread has. From any thread. */
  synchronized int takeThreadNumber() {
    int number = threadNumbers.nextClearBit(0);
    threadNumbers.set(number);
    return number;
  }

  synchronized void returnThreadNumber(int number) {
    threadNumbers.clear(number);
  }

  private Pool poolOf(Work work) {
    PoolSpec spec = work.pool;
    return spec == null
        ? shared
        : byName.computeIfAbsent(
            spec.name(),
            _ -> spec.isVirtual() ? new VirtualPool(spec, this) : new ThreadPool(spec, this));
  }
}
