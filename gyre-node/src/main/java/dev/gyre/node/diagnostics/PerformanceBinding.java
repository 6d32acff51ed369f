package dev.gyre.node.diagnostics;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.PollCounts;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.host.Host;
import dev.gyre.node.system.Collector;
import java.util.List;
import java.util.function.DoubleSupplier;

/** The program's clock in milliseconds, the loop's idle time, and histograms. */
public final class PerformanceBinding {
  private static final double NANOS_PER_MILLI = 1e6;

  private PerformanceBinding() {}

  public static void install(Exports exports, Host host) {
    Backend clock = LoopDoor.forHandles(host.loop).backend();
    Inspection loop = LoopDoor.forObservers(host.loop);
    DoubleSupplier now = () -> host.elapsedNanos() / NANOS_PER_MILLI;
    exports.value("timeOrigin", clock.epochMillis() - now.getAsDouble());
    exports.function("now", _ -> now.getAsDouble());
    exports.function("idleTime", _ -> loop.idleNanos() / NANOS_PER_MILLI);
    exports.function(
        "loopStart",
        _ ->
            host.loopStartedAt == null
                ? -1.0
                : (host.loopStartedAt - host.startedAt) / NANOS_PER_MILLI);
    exports.function(
        "pollCounts",
        _ -> {
          PollCounts counts = loop.pollCounts();
          return List.of(counts.iterations(), counts.events(), counts.eventsWaiting());
        });
    exports.function("histogram", a -> HistogramView.recordable(a.int64(0), a.int32(1)));
    exports.function("monitorDelay", a -> DelayMonitor.create(host.loop, a.int64(0)));
    exports.procedure("watchCollector", a -> watchCollector(host, a.value(0)));
  }

  /** The JVM's collector has no part in a simulated run, which must repeat exactly. */
  private static void watchCollector(Host host, JsValue callback) {
    if (host.hosting.simulated() != null) {
      return;
    }
    HandleHost loop = LoopDoor.forHandles(host.loop);
    host.atClose(
        Collector.listen(run -> loop.post(() -> host.call(callback, run.isMajor(), run.millis()))));
  }
}
