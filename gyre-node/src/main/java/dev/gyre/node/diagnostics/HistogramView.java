package dev.gyre.node.diagnostics;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** A histogram's statistics, for JavaScript. */
final class HistogramView {
  private HistogramView() {}

  /** One that the program fills. It starts small, and grows to fit its values. */
  static Exports recordable(long lowest, int figures) {
    Histogram histogram = new Histogram(lowest, 2 * lowest, figures);
    histogram.setAutoResize(true);
    Exports exports = of(histogram);
    exports.value("counts", new Opaque(histogram));
    exports.procedure("reset", _ -> histogram.reset());
    exports.procedure("record", a -> histogram.recordValue(a.int64(0)));
    exports.procedure("add", a -> histogram.add(a.opaque(0, Histogram.class)));
    return exports;
  }

  static Exports of(Histogram histogram) {
    Exports exports = new Exports();
    exports.function("count", _ -> histogram.getTotalCount());
    exports.function("min", _ -> histogram.getMinNonZeroValue());
    exports.function("max", _ -> histogram.getMaxValue());
    exports.function(
        "mean", _ -> histogram.getTotalCount() == 0 ? Double.NaN : histogram.getMean());
    exports.function(
        "stddev", _ -> histogram.getTotalCount() == 0 ? Double.NaN : histogram.getStdDeviation());
    exports.function("percentile", a -> histogram.getValueAtPercentile(a.number(0)));
    exports.function("percentiles", _ -> percentiles(histogram));
    return exports;
  }

  /** Pairs of a percentile and its value, each halving the distance to 100. */
  private static List<double[]> percentiles(Histogram histogram) {
    List<double[]> pairs = new ArrayList<>();
    for (HistogramIterationValue step : histogram.percentiles(1)) {
      pairs.add(
          new double[] {step.getPercentileLevelIteratedTo(), (double) step.getValueIteratedTo()});
    }
    return pairs.isEmpty() ? List.of(new double[] {100, 0}) : pairs;
  }
}
