package dev.gyre.node.binding;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.internal.Services;
import dev.gyre.node.engine.Exports;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** As in Node, records the nanoseconds between the runs of an interval that keeps nothing alive. */
final class DelayMonitor {
  private final EventLoop loop;
  private final long resolutionMillis;
  private final Histogram histogram = new Histogram(3);
  private @Nullable Timeout interval;
  private @Nullable Long previous;

  private DelayMonitor(EventLoop loop, long resolutionMillis) {
    this.loop = loop;
    this.resolutionMillis = resolutionMillis;
  }

  static Exports create(EventLoop loop, long resolutionMillis) {
    DelayMonitor monitor = new DelayMonitor(loop, Math.min(resolutionMillis, Integer.MAX_VALUE));
    Histogram histogram = monitor.histogram;
    Exports exports = new Exports();
    exports.function("enable", _ -> monitor.enable());
    exports.function("disable", _ -> monitor.disable());
    exports.procedure("reset", _ -> monitor.reset());
    exports.function("count", _ -> histogram.getTotalCount());
    exports.function("min", _ -> histogram.getMinNonZeroValue());
    exports.function("max", _ -> histogram.getMaxValue());
    exports.function(
        "mean", _ -> histogram.getTotalCount() == 0 ? Double.NaN : histogram.getMean());
    exports.function(
        "stddev", _ -> histogram.getTotalCount() == 0 ? Double.NaN : histogram.getStdDeviation());
    exports.function("percentile", a -> histogram.getValueAtPercentile(a.number(0)));
    exports.function("percentiles", _ -> monitor.percentiles());
    return exports;
  }

  private boolean enable() {
    if (interval != null) {
      return false;
    }
    previous = null;
    interval = loop.setInterval(this::record, resolutionMillis).unref();
    return true;
  }

  private boolean disable() {
    if (interval == null) {
      return false;
    }
    interval.clear();
    interval = null;
    return true;
  }

  private void reset() {
    histogram.reset();
    previous = null;
  }

  private void record() {
    long now = Services.of(loop).backend().nanoTime();
    if (previous != null) {
      histogram.recordValue(now - previous);
    }
    previous = now;
  }

  /** Pairs of a percentile and its value, each halving the distance to 100. */
  private List<double[]> percentiles() {
    List<double[]> pairs = new ArrayList<>();
    histogram
        .percentiles(1)
        .forEach(
            step ->
                pairs.add(
                    new double[] {
                      step.getPercentileLevelIteratedTo(), (double) step.getValueIteratedTo()
                    }));
    return pairs.isEmpty() ? List.of(new double[] {100, 0}) : pairs;
  }
}
