package dev.gyre.trace;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What {@link LoopMetrics} had measured at one moment, since it was attached or reset. Immutable.
 */
public final class LoopSnapshot {
  private final LoopTimes.Reading times;
  private final Map<PoolWork, PoolQueues.Reading> kinds;
  private final Map<String, PoolQueues.Reading> pools;

  LoopSnapshot(
      LoopTimes.Reading times,
      Map<PoolWork, PoolQueues.Reading> kinds,
      Map<String, PoolQueues.Reading> pools) {
    this.times = times;
    this.kinds = kinds;
    this.pools = pools;
  }

  /** How long each iteration took, without its wait in poll. */
  public Distribution iterationTime() {
    return times.iterations();
  }

  /** How long an event had to wait for the loop to poll, had one come every millisecond. */
  public Distribution loopDelay() {
    return times.delays();
  }

  /** The time spent on the callbacks of {@code phase}, with their ticks and promise jobs. */
  public Duration timeIn(LoopPhase phase) {
    return Objects.requireNonNull(times.phases().get(phase));
  }

  public Duration activeTime() {
    return times.phases().values().stream().reduce(Duration.ZERO, Duration::plus);
  }

  /** The time spent in poll, asking and waiting for events. */
  public Duration idleTime() {
    return times.idle();
  }

  /** The share of its running time in which the loop was active, from 0 to 1. */
  public double utilization() {
    long active = activeTime().toNanos();
    return active == 0 ? 0 : (double) active / (active + idleTime().toNanos());
  }

  /** The handles that were open when the loop last polled or stopped. */
  public int openHandles() {
    return times.openHandles();
  }

  /** How many jobs wait for a pool thread. */
  public int poolQueueDepth(PoolWork kind) {
    return poolOf(kind).queued();
  }

  /** How many jobs occupy a pool thread. */
  public int poolRunning(PoolWork kind) {
    return poolOf(kind).running();
  }

  /** How long the jobs that have started had waited for a thread. */
  public Distribution poolWait(PoolWork kind) {
    return poolOf(kind).waits();
  }

  /** The names of the pools that have had a job. */
  public List<String> pools() {
    return List.copyOf(pools.keySet());
  }

  /** As {@link #poolQueueDepth(PoolWork)}, for the pool of this name. */
  public int poolQueueDepth(String pool) {
    return poolOf(pool).queued();
  }

  /** As {@link #poolRunning(PoolWork)}, for the pool of this name. */
  public int poolRunning(String pool) {
    return poolOf(pool).running();
  }

  /** As {@link #poolWait(PoolWork)}, for the pool of this name. */
  public Distribution poolWait(String pool) {
    return poolOf(pool).waits();
  }

  @Override
  public String toString() {
    return "utilization %d%%; iteration %s; delay %s; %d handles; %d jobs queued"
        .formatted(
            Math.round(utilization() * 100),
            iterationTime(),
            loopDelay(),
            openHandles(),
            poolQueueDepth());
  }

  int poolQueueDepth() {
    return pools.values().stream().mapToInt(PoolQueues.Reading::queued).sum();
  }

  private PoolQueues.Reading poolOf(PoolWork kind) {
    return kinds.getOrDefault(kind, PoolQueues.Reading.UNUSED);
  }

  private PoolQueues.Reading poolOf(String name) {
    return pools.getOrDefault(name, PoolQueues.Reading.UNUSED);
  }
}
