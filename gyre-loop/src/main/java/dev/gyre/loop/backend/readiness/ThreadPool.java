package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Work;
import dev.gyre.loop.backend.WorkKind;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Runs blocking work in the order it was submitted, on threads started as they are needed. Not a
 * ThreadPoolExecutor, because look-ups may hold only half the threads.
 */
final class ThreadPool {
  static final int MAX_QUEUED = 1 << 20;

  /** A thread can be stuck for good, say in opening a FIFO, and closing must still return. */
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

  private final int size;
  private final Runnable wakeLoop;
  private final Queue<Work> finished = new ConcurrentLinkedQueue<>();

  // The rest is guarded by this. Queues map to submission order, and cancel without a search.
  private final SequencedMap<Work, Long> lookups = new LinkedHashMap<>();
  private final SequencedMap<Work, Long> others = new LinkedHashMap<>();
  private final List<Thread> threads = new ArrayList<>();
  private final Map<Thread, Work> running = new HashMap<>();
  private volatile long submitted;
  private int runningLookups;
  private boolean finishing;

  /** The thread, if any, that has ended a job and is yet to look for the next, so needs no call. */
  private @Nullable Thread lingering;

  // For that thread alone.
  private long submittedBeforeLingering;
  private final Spin untilSubmitted = new Spin(() -> submitted != submittedBeforeLingering);

  ThreadPool(int size, Runnable wakeLoop) {
    this.size = size;
    this.wakeLoop = wakeLoop;
  }

  synchronized void submit(Work work) {
    int queued = lookups.size() + others.size();
    if (finishing || queued == MAX_QUEUED) {
      fail(work, finishing ? ErrorCode.ECANCELED : ErrorCode.EAGAIN);
      return;
    }
    long order = submitted;
    queueFor(work).put(work, order);
    if (threads.size() < size && running.size() + queued >= threads.size()) {
      int number = threads.size();
      threads.add(
          Thread.ofPlatform().daemon().name("gyre-pool-" + number).start(() -> serve(number)));
    } else if (lingering == null || queued > 0) {
      notify();
    }
    submitted = order + 1;
  }

  synchronized boolean cancel(Work work) {
    return queueFor(work).remove(work) != null;
  }

  /** Moves finished work to {@code batch}. Only the loop adds work, so this ends. */
  void collectFinished(Queue<? super Work> batch) {
    for (Work work = finished.poll(); work != null; work = finished.poll()) {
      batch.add(work);
    }
  }

  void finish() {
    long deadline = System.nanoTime() + TIME_TO_FINISH.toNanos();
    boolean interrupted = Thread.interrupted();
    try {
      for (Thread thread : cancelAll()) {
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

  private synchronized List<Thread> cancelAll() {
    finishing = true;
    for (SequencedMap<Work, Long> queue : List.of(others, lookups)) {
      queue.keySet().forEach(work -> fail(work, ErrorCode.ECANCELED));
      queue.clear();
    }
    running.forEach(
        (thread, work) -> {
          if (work.kind == WorkKind.USER) {
            thread.interrupt();
          }
        });
    notifyAll();
    return List.copyOf(threads);
  }

  private void serve(int number) {
    for (Work work = take(); work != null; work = take()) {
      work.thread = number;
      work.body.run();
      // First, so that work submitted in reply finds this thread free and starts no other.
      boolean lingers = release(work);
      report(work);
      if (lingers) {
        untilSubmitted.await();
      }
    }
  }

  private synchronized @Nullable Work take() {
    // An interrupt that one job left behind must not reach the next.
    Thread.interrupted();
    lingering = lingering == Thread.currentThread() ? null : lingering;
    while (!finishing) {
      Map.Entry<Work, Long> lookup = runningLookups < (size + 1) / 2 ? lookups.firstEntry() : null;
      Map.Entry<Work, Long> other = others.firstEntry();
      Map.Entry<Work, Long> oldest =
          lookup == null || (other != null && other.getValue() < lookup.getValue())
              ? other
              : lookup;
      if (oldest != null) {
        return start(oldest.getKey());
      }
      try {
        wait();
      } catch (InterruptedException _) {
        // Meant for a job that has ended.
      }
    }
    return null;
  }

  private Work start(Work work) {
    queueFor(work).remove(work);
    running.put(Thread.currentThread(), work);
    runningLookups += work.kind == WorkKind.LOOKUP ? 1 : 0;
    return work;
  }

  /** Returns whether this thread is to linger, in case the job's callback submits another. */
  private synchronized boolean release(Work work) {
    running.remove(Thread.currentThread());
    if (work.kind == WorkKind.LOOKUP) {
      runningLookups--;
      // This thread may take other work next, and leave a look-up that was held back.
      notify();
    }
    if (lingering != null || !others.isEmpty() || !lookups.isEmpty()) {
      return false;
    }
    lingering = Thread.currentThread();
    submittedBeforeLingering = submitted;
    return true;
  }

  private void fail(Work work, ErrorCode code) {
    work.error = new SystemException(code, "queue_work");
    report(work);
  }

  private void report(Work work) {
    finished.add(work);
    wakeLoop.run();
  }

  private SequencedMap<Work, Long> queueFor(Work work) {
    return work.kind == WorkKind.LOOKUP ? lookups : others;
  }
}
