package dev.gyre.trace;

import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.PoolJob;
import dev.gyre.loop.observe.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Knows what occupies each pool thread and what waits, in real time. */
final class PoolWatch {
  private static final int MAX_LINES = 8;

  /** The looks in a row that must find work overdue, because after a pause any work is. */
  private static final int CONFIRMATIONS = 3;

  private record Occupant(PoolJob job, Thread thread, long since) {}

  private final Inspection loop;
  private final long threshold;

  // Guarded by this.
  private final SequencedMap<PoolJob, Long> waiting = new LinkedHashMap<>();
  private final Map<Integer, Occupant> occupants = new TreeMap<>();

  // For the watchdog's thread.
  private long warmSince = System.nanoTime();
  private int overdueLooks;

  /** The pool of the job that had waited longest, at the last look. */
  private String pool = PoolSpec.SHARED_NAME;

  PoolWatch(Inspection loop, long threshold) {
    this.loop = loop;
    this.threshold = threshold;
  }

  synchronized void submitted(PoolJob job) {
    waiting.put(job, System.nanoTime());
  }

  synchronized void started(PoolJob job, int thread) {
    waiting.remove(job);
    occupants.put(thread, new Occupant(job, Thread.currentThread(), System.nanoTime()));
  }

  synchronized void ended(int thread) {
    occupants.remove(thread);
  }

  synchronized void dropped(PoolJob job) {
    waiting.remove(job);
  }

  synchronized boolean anyWaiting() {
    return !waiting.isEmpty();
  }

  synchronized Duration longestWait() {
    return waiting.isEmpty()
        ? Duration.ZERO
        : Duration.ofNanos(System.nanoTime() - waiting.firstEntry().getValue());
  }

  /** Takes one look. Time in which the pool's threads load classes does not count. */
  boolean isStarved() {
    followLongestWait();
    long waited = longestWait().toNanos();
    Map<Integer, Occupant> busy = waited >= threshold / 2 ? occupants() : Map.of();
    if (overdueLooks < CONFIRMATIONS
        && busy.values().stream()
            .anyMatch(each -> JavaStack.of(each.thread(), loop).isWarmingUp())) {
      warmSince = System.nanoTime();
    }
    boolean overdue =
        !busy.isEmpty() && Math.min(waited, System.nanoTime() - warmSince) >= threshold;
    overdueLooks = overdue ? Math.min(overdueLooks + 1, CONFIRMATIONS) : 0;
    return overdueLooks == CONFIRMATIONS;
  }

  /** Blames the job that has held its thread the longest. */
  Finding finding() {
    Map<Integer, Occupant> busy = occupants();
    long now = System.nanoTime();
    List<String> details =
        new ArrayList<>(
            Wording.merged(
                busy.entrySet().stream().map(each -> describe(each.getKey(), each.getValue(), now)),
                MAX_LINES));
    details.addAll(
        Wording.merged(
            waitingJobs().stream()
                .map(job -> "waiting: " + job + from(SourceLine.of(job.cause(), null))),
            MAX_LINES));
    SourceLine source =
        busy.values().stream()
            .max(Comparator.comparingLong(each -> now - each.since()))
            .map(this::sourceOf)
            .orElse(null);
    return new Finding(
        Finding.Kind.POOL_STARVATION,
        "",
        null,
        source,
        details,
        longestWait(),
        1,
        Finding.Place.in(loop, pool));
  }

  private synchronized void followLongestWait() {
    if (!waiting.isEmpty() && !waiting.firstEntry().getKey().pool().equals(pool)) {
      pool = waiting.firstEntry().getKey().pool();
      overdueLooks = 0;
    }
  }

  private synchronized Map<Integer, Occupant> occupants() {
    Map<Integer, Occupant> busy = new TreeMap<>(occupants);
    busy.values().removeIf(each -> !each.job().pool().equals(pool));
    return busy;
  }

  private synchronized List<PoolJob> waitingJobs() {
    return waiting.keySet().stream().filter(job -> job.pool().equals(pool)).toList();
  }

  private String describe(int thread, Occupant occupant, long now) {
    return "thread %d: %s for %s%s"
        .formatted(
            thread,
            occupant.job(),
            Wording.of(Duration.ofNanos(now - occupant.since())),
            from(sourceOf(occupant)));
  }

  /** Where the job was submitted, if that was recorded; or else the program's line that it runs. */
  private @Nullable SourceLine sourceOf(Occupant occupant) {
    SourceLine submitted = SourceLine.of(occupant.job().cause(), loop.guest());
    return submitted != null
        ? submitted
        : JavaStack.of(occupant.thread(), loop).sites().stream()
            .filter(Site::isOwn)
            .findFirst()
            .map(site -> new SourceLine(site, null))
            .orElse(null);
  }

  private static String from(@Nullable SourceLine source) {
    return source == null ? "" : ", from " + source;
  }
}
