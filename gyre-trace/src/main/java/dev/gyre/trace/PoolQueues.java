package dev.gyre.trace;

import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.PoolJob;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.HdrHistogram.Histogram;

/** Measures the queues for pool threads, in groups such as the kinds of work or the pools. */
final class PoolQueues<K> {
  record Reading(int queued, int running, Distribution waits) {
    static final Reading UNUSED = new Reading(0, 0, new Distribution(Distribution.newHistogram()));
  }

  private static final class Counts {
    final Histogram waits = Distribution.newHistogram();
    int queued;
    int running;
  }

  private final Inspection loop;
  private final Function<PoolJob, K> groupOf;
  private final Map<K, Counts> groups = new LinkedHashMap<>();
  private final Map<PoolJob, Long> submitted = new HashMap<>();

  PoolQueues(Inspection loop, Function<PoolJob, K> groupOf) {
    this.groupOf = groupOf;
    this.loop = loop;
  }

  synchronized Map<K, Reading> read() {
    Map<K, Reading> readings = new LinkedHashMap<>();
    groups.forEach(
        (group, counts) ->
            readings.put(
                group, new Reading(counts.queued, counts.running, new Distribution(counts.waits))));
    return readings;
  }

  synchronized void reset() {
    groups.values().forEach(counts -> counts.waits.reset());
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
    return groups.computeIfAbsent(groupOf.apply(job), _ -> new Counts());
  }
}
