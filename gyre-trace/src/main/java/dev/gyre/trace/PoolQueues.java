package dev.gyre.trace;

import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.PoolJob;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.HdrHistogram.Histogram;

/** Measures the pool's queue for each kind of work. */
final class PoolQueues {
  record Reading(int queued, int running, Distribution waits) {}

  private static final class Counts {
    final Histogram waits = Distribution.newHistogram();
    int queued;
    int running;
  }

  private final Inspection loop;
  private final Map<PoolWork, Counts> byKind = new EnumMap<>(PoolWork.class);
  private final Map<PoolJob, Long> submitted = new HashMap<>();

  PoolQueues(Inspection loop) {
    this.loop = loop;
  }

  synchronized Map<PoolWork, Reading> read() {
    Map<PoolWork, Reading> readings = new EnumMap<>(PoolWork.class);
    for (PoolWork kind : PoolWork.values()) {
      Counts counts = countsOf(kind);
      readings.put(
          kind, new Reading(counts.queued, counts.running, new Distribution(counts.waits)));
    }
    return readings;
  }

  synchronized void reset() {
    byKind.values().forEach(counts -> counts.waits.reset());
  }

  synchronized void jobSubmitted(PoolJob job) {
    submitted.put(job, loop.nanoTime());
    countsOf(job).queued++;
  }

  synchronized void jobStarted(PoolJob job) {
    Counts counts = countsOf(job);
    counts.queued--;
    counts.running++;
    Distribution.record(
        counts.waits, loop.nanoTime() - Objects.requireNonNull(submitted.remove(job)));
  }

  synchronized void jobEnded(PoolJob job) {
    countsOf(job).running--;
  }

  synchronized void jobDropped(PoolJob job) {
    submitted.remove(job);
    countsOf(job).queued--;
  }

  private Counts countsOf(PoolJob job) {
    return countsOf(PoolWork.of(job.kind()));
  }

  private Counts countsOf(PoolWork kind) {
    return byKind.computeIfAbsent(kind, _ -> new Counts());
  }
}
