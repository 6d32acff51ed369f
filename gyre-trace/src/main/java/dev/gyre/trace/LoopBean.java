package dev.gyre.trace;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;

/** A loop's metrics on the platform's MBean server. */
final class LoopBean implements LoopMXBean {
  private final LoopMetrics metrics;

  private LoopBean(LoopMetrics metrics) {
    this.metrics = metrics;
  }

  /** Returns what unregisters it. */
  static Runnable register(String name, LoopMetrics metrics) {
    try {
      ObjectName id = new ObjectName("dev.gyre:type=EventLoop,name=" + ObjectName.quote(name));
      ManagementFactory.getPlatformMBeanServer().registerMBean(new LoopBean(metrics), id);
      return () -> unregister(id);
    } catch (JMException refused) {
      throw new IllegalArgumentException("JMX already has a loop named " + name, refused);
    }
  }

  @Override
  public double getUtilization() {
    return metrics.snapshot().utilization();
  }

  @Override
  public long getIterations() {
    return metrics.snapshot().iterationTime().count();
  }

  @Override
  public Map<String, Double> getIterationMillis() {
    return summary(metrics.snapshot().iterationTime());
  }

  @Override
  public Map<String, Double> getLoopDelayMillis() {
    return summary(metrics.snapshot().loopDelay());
  }

  @Override
  public Map<String, Double> getPhaseMillis() {
    return byName(LoopPhase.values(), (now, phase) -> millis(now.timeIn(phase)));
  }

  @Override
  public int getOpenHandles() {
    return metrics.snapshot().openHandles();
  }

  @Override
  public Map<String, Integer> getPoolQueueDepth() {
    return byName(PoolWork.values(), LoopSnapshot::poolQueueDepth);
  }

  @Override
  public Map<String, Double> getPoolWaitP99Millis() {
    return byName(PoolWork.values(), (now, kind) -> millis(now.poolWait(kind).percentile(99)));
  }

  @Override
  public Map<String, Integer> getQueueDepthByPool() {
    return byPool(LoopSnapshot::poolQueueDepth);
  }

  @Override
  public Map<String, Double> getWaitP99MillisByPool() {
    return byPool((now, pool) -> millis(now.poolWait(pool).percentile(99)));
  }

  @Override
  public void reset() {
    metrics.reset();
  }

  private <K extends Enum<K>, V> Map<String, V> byName(
      K[] keys, BiFunction<LoopSnapshot, K, V> read) {
    LoopSnapshot now = metrics.snapshot();
    return Arrays.stream(keys).collect(Collectors.toMap(Enum::name, key -> read.apply(now, key)));
  }

  private <V> Map<String, V> byPool(BiFunction<LoopSnapshot, String, V> read) {
    LoopSnapshot now = metrics.snapshot();
    return now.pools().stream()
        .collect(Collectors.toMap(pool -> pool, pool -> read.apply(now, pool)));
  }

  private static Map<String, Double> summary(Distribution values) {
    return Map.of(
        "mean",
        millis(values.mean()),
        "p50",
        millis(values.percentile(50)),
        "p99",
        millis(values.percentile(99)),
        "max",
        millis(values.max()));
  }

  private static double millis(Duration duration) {
    return duration.toNanos() / 1e6;
  }

  private static void unregister(ObjectName id) {
    try {
      ManagementFactory.getPlatformMBeanServer().unregisterMBean(id);
    } catch (JMException _) {
      // Someone else has.
    }
  }
}
