package dev.gyre.sim.kernel;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.backend.Work;
import dev.gyre.loop.backend.WorkKind;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/**
 * A thread pool with no threads. Jobs start in order, within the real pool's limits. Each body runs
 * whole, at a seeded moment between its start and its end.
 */
final class Pool {
  private static final long QUICKEST_NANOS = 4_000;
  private static final long SLOWEST_HAND_OVER_NANOS = 250_000;
  private static final long SLOWEST_BODY_NANOS = 4_000_000;

  private final Timeline timeline;
  private final Chance chance;
  private final int size;
  private final SequencedMap<Work, Long> lookups = new LinkedHashMap<>();
  private final SequencedMap<Work, Long> others = new LinkedHashMap<>();
  private final Map<Work, Job> running = new LinkedHashMap<>();
  private final PoolSpec spec;

  // Shared by the pools of a loop.
  private final BitSet busyThreads;
  private final List<Work> finished;

  private long submitted;
  private int runningLookups;
  private int wakingThreads;
  private boolean finishing;

  private final class Job {
    private final Work work;
    private Timeline.Happening next;
    private boolean hasRun;

    Job(Work work) {
      this.work = work;
      next = timeline.after(chance.anyScale(QUICKEST_NANOS, SLOWEST_BODY_NANOS), this::run);
    }

    private void run() {
      hasRun = true;
      runBody(work);
      next = timeline.after(handOverNanos(), () -> end(work));
    }
  }

  Pool(Timeline timeline, Chance chance, PoolSpec spec, BitSet busyThreads, List<Work> finished) {
    this.timeline = timeline;
    this.chance = chance;
    this.spec = spec;
    this.busyThreads = busyThreads;
    this.finished = finished;
    size = spec.size();
  }

  void submit(Work work) {
    if (finishing || spec.isFullWith(lookups.size() + others.size() + running.size())) {
      fail(work, finishing ? ErrorCode.ECANCELED : ErrorCode.EAGAIN);
      return;
    }
    queueFor(work).put(work, submitted++);
    if (running.size() + wakingThreads < size) {
      wakingThreads++;
      timeline.after(
          handOverNanos(),
          () -> {
            wakingThreads--;
            startNext();
          });
    }
  }

  boolean cancel(Work work) {
    return queueFor(work).remove(work) != null;
  }

  /** Fails what is queued, and runs to its end what has started. */
  void finish() {
    finishing = true;
    for (SequencedMap<Work, Long> queue : List.of(others, lookups)) {
      queue.keySet().forEach(work -> fail(work, ErrorCode.ECANCELED));
      queue.clear();
    }
    for (Job job : List.copyOf(running.values())) {
      job.next.cancel();
      if (!job.hasRun) {
        runBody(job.work);
      }
      end(job.work);
    }
  }

  private void startNext() {
    Map.Entry<Work, Long> lookup = runningLookups < (size + 1) / 2 ? lookups.firstEntry() : null;
    Map.Entry<Work, Long> other = others.firstEntry();
    Map.Entry<Work, Long> oldest =
        lookup == null || (other != null && other.getValue() < lookup.getValue()) ? other : lookup;
    if (oldest != null) {
      Work work = oldest.getKey();
      queueFor(work).remove(work);
      work.thread = busyThreads.nextClearBit(0);
      busyThreads.set(work.thread);
      runningLookups += work.kind == WorkKind.LOOKUP ? 1 : 0;
      running.put(work, new Job(work));
    }
  }

  /** The thread is borrowed, so its interrupt status is kept apart from the job's. */
  private void runBody(Work work) {
    boolean interrupted = Thread.interrupted();
    if (finishing && work.kind == WorkKind.USER) {
      Thread.currentThread().interrupt();
    }
    work.body.run();
    Thread.interrupted();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void end(Work work) {
    running.remove(work);
    busyThreads.clear(work.thread);
    runningLookups -= work.kind == WorkKind.LOOKUP ? 1 : 0;
    finished.add(work);
    // Twice: besides this thread, an idle one may take a look-up that was held back.
    for (int i = 0; i < 2 && running.size() + wakingThreads < size; i++) {
      startNext();
    }
  }

  private void fail(Work work, ErrorCode code) {
    work.error = spec.refusal(code);
    finished.add(work);
  }

  private long handOverNanos() {
    return chance.anyScale(QUICKEST_NANOS, SLOWEST_HAND_OVER_NANOS);
  }

  private SequencedMap<Work, Long> queueFor(Work work) {
    return work.kind == WorkKind.LOOKUP ? lookups : others;
  }
}
