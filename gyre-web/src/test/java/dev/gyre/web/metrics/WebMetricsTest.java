package dev.gyre.web.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.Response;
import dev.gyre.sim.Simulation;
import dev.gyre.sim.junit.SimulationTest;
import dev.gyre.web.Endpoint;
import dev.gyre.web.Router;
import dev.gyre.web.testing.SimulatedApp;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.stream.Stream;

class WebMetricsTest {
  @SimulationTest(seeds = 5)
  void requestsCountByRouteAndTheLoopHasItsMeters(Simulation simulation) {
    var registry = new SimpleMeterRegistry();
    WebMetrics metrics = WebMetrics.in(registry);
    Router router =
        Router.create()
            .use(metrics)
            .get(
                "/users/:id",
                Endpoint.async(
                    request -> request.loop().queueWork(() -> Response.text("a")).await()));

    SimulatedApp.run(
        simulation,
        loop -> {
          metrics.watch(loop);
          return router.build();
        },
        app -> {
          Stream.of("/users/1", "/users/2", "/other").forEach(path -> app.get(path).await());

          assertThat(
                  registry
                      .get("http.server.requests")
                      .tags("uri", "/users/:id", "status", "200", "method", "GET")
                      .timer()
                      .count())
              .isEqualTo(2);
          assertThat(
                  registry
                      .get("http.server.requests")
                      .tags("uri", "NONE", "status", "404")
                      .timer()
                      .count())
              .isOne();
          assertThat(registry.get("http.server.requests.active").gauge().value()).isZero();
          assertThat(registry.get("gyre.loop.handles").gauge().value()).isPositive();
          assertThat(registry.get("gyre.loop.idle").functionCounter().count()).isPositive();
          assertThat(registry.get("gyre.pool.queued").tag("kind", "user").gauge().value()).isZero();
        });
  }
}
