package dev.gyre.trace;

import java.util.Map;

/** A {@link LoopSnapshot} as JMX shows it. Not for implementing: it may gain attributes. */
public interface LoopMXBean {
  /** From 0 to 1. */
  double getUtilization();

  long getIterations();

  /** By the keys mean, p50, p99 and max. */
  Map<String, Double> getIterationMillis();

  /** By the keys mean, p50, p99 and max. */
  Map<String, Double> getLoopDelayMillis();

  /** By {@link LoopPhase}. */
  Map<String, Double> getPhaseMillis();

  int getOpenHandles();

  /** By {@link PoolWork}. */
  Map<String, Integer> getPoolQueueDepth();

  /** By {@link PoolWork}. */
  Map<String, Double> getPoolWaitP99Millis();

  /** By the pool's name. */
  Map<String, Integer> getQueueDepthByPool();

  /** By the pool's name. */
  Map<String, Double> getWaitP99MillisByPool();

  /** As {@link LoopMetrics#reset}. */
  void reset();
}
