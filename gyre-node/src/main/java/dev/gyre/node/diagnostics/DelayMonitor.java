package dev.gyre.node.diagnostics;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.engine.Exports;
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
    Exports exports = HistogramView.of(monitor.histogram);
    exports.function("enable", _ -> monitor.enable());
    exports.function("disable", _ -> monitor.disable());
    exports.procedure("reset", _ -> monitor.reset());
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
    long now = LoopDoor.forHandles(loop).backend().nanoTime();
    if (previous != null) {
      histogram.recordValue(now - previous);
    }
    previous = now;
  }
}
