package dev.gyre.sim.kernel;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.backend.Work;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.observe.PoolJob;
import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Choice;
import dev.gyre.sim.choice.Span;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread pool with no threads. Jobs start in order, within the real pool's limits. Each body runs
 * at a seeded moment between its start and its end, and whole unless it blocks.
 */
final class Pool {
  private static final Span HAND_OVER = Span.roughly(4_000, 250_000);

  private final Timeline timeline;
  private final Chance chance;
  private final JobThreads threads;
  private final Supplier<Span> workTime;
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
    private final String call;
    private JobThreads.@Nullable Job thread;
    private boolean hasRun;

    Job(Work work) {
      this.work = work;
      call = work.completion instanceof PoolJob job ? job.toString().split(" ", 2)[0] : "";
      long delay = chance.topic(Choice.JOB_RUNS, call).delay(work.completion, workTime.get(), true);
      next = timeline.after(delay, this::run);
    }

    /** Only users' work can wait for other work. */
    private void run() {
      hasRun = true;
      if (work.kind == WorkKind.USER) {
        thread = threads.start(work.completion, work.body, finishing, this::hasEnded);
      } else {
        work.body.run();
        hasEnded();
      }
    }

    private void hasEnded() {
      if (!finishing) {
        Chance.Topic returns = chance.topic(Choice.JOB_RETURNS, call);
        long delay = returns.delay(work.completion, HAND_OVER, workTime.get().mayStall());
        next = timeline.after(delay, () -> end(work));
      }
    }
  }

  Pool(
      World world,
      Supplier<Span> workTime,
      PoolSpec spec,
      BitSet busyThreads,
      List<Work> finished) {
    timeline = world.timeline();
    chance = world.chance();
    threads = world.jobs();
    this.workTime = workTime;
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
          chance.topic(Choice.POOL_WAKES, "").delay("", HAND_OVER, false),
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
        job.run();
      }
      if (job.thread != null) {
        threads.finish(job.thread);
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

  private SequencedMap<Work, Long> queueFor(Work work) {
    return work.kind == WorkKind.LOOKUP ? lookups : others;
  }
}
