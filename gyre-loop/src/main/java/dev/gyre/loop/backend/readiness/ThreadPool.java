package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.backend.Work;
import dev.gyre.loop.backend.WorkKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * A pool of platform threads, which are started as they are needed. Not a ThreadPoolExecutor,
 * because look-ups may hold only half the threads.
 */
final class ThreadPool implements Pool {
  private final PoolSpec spec;
  private final int size;
  private final Pools pools;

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

  ThreadPool(PoolSpec spec, Pools pools) {
    this.spec = spec;
    this.pools = pools;
    size = spec.size();
  }

  @Override
  public synchronized void submit(Work work) {
    int queued = lookups.size() + others.size();
    if (spec.isFullWith(queued + running.size())) {
      pools.fail(work, spec.refusal(ErrorCode.EAGAIN));
      return;
    }
    long order = submitted;
    queueFor(work).put(work, order);
    if (threads.size() < size && running.size() + queued >= threads.size()) {
      int number = pools.takeThreadNumber();
      threads.add(
          Thread.ofPlatform()
              .daemon()
              .name("gyre-" + spec.name() + "-" + number)
              .inheritInheritableThreadLocals(false)
              .start(() -> serve(number)));
    } else if (lingering == null || queued > 0) {
      notify();
    }
    submitted = order + 1;
  }

  @Override
  public synchronized boolean cancel(Work work) {
    return queueFor(work).remove(work) != null;
  }

  @Override
  public synchronized List<Thread> cancelAll() {
    finishing = true;
    for (SequencedMap<Work, Long> queue : List.of(others, lookups)) {
      queue.keySet().forEach(work -> pools.fail(work, spec.refusal(ErrorCode.ECANCELED)));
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
      pools.report(work);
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

  private SequencedMap<Work, Long> queueFor(Work work) {
    return work.kind == WorkKind.LOOKUP ? lookups : others;
  }
}
