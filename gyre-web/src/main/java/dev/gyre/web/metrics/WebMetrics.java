package dev.gyre.web.metrics;

import dev.gyre.http.Filter;
import dev.gyre.http.Reply;
import dev.gyre.http.Request;
import dev.gyre.loop.EventLoop;
import dev.gyre.trace.LoopMetrics;
import dev.gyre.trace.LoopSnapshot;
import dev.gyre.trace.PoolWork;
import dev.gyre.web.WebRequest;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Feeds a Micrometer registry. As a filter it times requests, until their response is ready. Any
 * number of loops may share it.
 */
public final class WebMetrics implements Filter {
  /** A client can make up others, and each would be a new series. */
  private static final Set<String> METHODS =
      Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

  private final MeterRegistry registry;
  private final AtomicInteger active = new AtomicInteger();
  private final AtomicInteger loopNumbers = new AtomicInteger();

  private WebMetrics(MeterRegistry registry) {
    this.registry = registry;
  }

  @SuppressWarnings("exports") // Whoever has a registry reads Micrometer's module.
  public static WebMetrics in(MeterRegistry registry) {
    WebMetrics metrics = new WebMetrics(registry);
    Gauge.builder("http.server.requests.active", () -> metrics.active).register(registry);
    return metrics;
  }

  /**
   * Adds the meters of a loop and its pool, tagged with its number. Call it on the loop's thread.
   */
  public void watch(EventLoop loop) {
    LoopMetrics metrics = LoopMetrics.attach(loop);
    Tags tags = Tags.of("loop", String.valueOf(loopNumbers.getAndIncrement()));
    seconds("gyre.loop.active", tags, metrics, LoopSnapshot::activeTime);
    seconds("gyre.loop.idle", tags, metrics, LoopSnapshot::idleTime);
    gauge("gyre.loop.handles", tags, metrics, LoopSnapshot::openHandles).register(registry);
    gauge("gyre.loop.delay.p99", tags, metrics, now -> inSeconds(now.loopDelay().percentile(99)))
        .baseUnit("seconds")
        .register(registry);
    for (PoolWork kind : PoolWork.values()) {
      Tags ofKind = tags.and("kind", kind.name().toLowerCase(Locale.ROOT));
      gauge("gyre.pool.queued", ofKind, metrics, now -> now.poolQueueDepth(kind))
          .register(registry);
      gauge("gyre.pool.running", ofKind, metrics, now -> now.poolRunning(kind)).register(registry);
      gauge(
              "gyre.pool.wait.p99",
              ofKind,
              metrics,
              now -> inSeconds(now.poolWait(kind).percentile(99)))
          .baseUnit("seconds")
          .register(registry);
    }
  }

  @Override
  public Reply filter(Request request, Next next) {
    Timer.Sample start = Timer.start(registry);
    active.incrementAndGet();
    return next.handle(request)
        .recover(request::responseTo)
        .map(
            response -> {
              active.decrementAndGet();
              start.stop(
                  registry.timer(
                      "http.server.requests",
                      "method",
                      METHODS.contains(request.method()) ? request.method() : "OTHER",
                      "uri",
                      WebRequest.of(request).route().orElse("NONE"),
                      "status",
                      String.valueOf(response.status())));
              return response;
            });
  }

  private void seconds(
      String name, Tags tags, LoopMetrics metrics, Function<LoopSnapshot, Duration> time) {
    FunctionCounter.builder(name, metrics, loop -> inSeconds(time.apply(loop.snapshot())))
        .tags(tags)
        .baseUnit("seconds")
        .register(registry);
  }

  private static Gauge.Builder<LoopMetrics> gauge(
      String name, Tags tags, LoopMetrics metrics, ToDoubleFunction<LoopSnapshot> value) {
    return Gauge.builder(name, metrics, loop -> value.applyAsDouble(loop.snapshot()))
        .tags(tags)
        .strongReference(true);
  }

  private static double inSeconds(Duration time) {
    return time.toNanos() / 1e9;
  }
}
