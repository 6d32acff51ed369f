package dev.gyre.sim.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.sim.Simulation;
import dev.gyre.sim.StuckException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

class ExtensionTest {
  /** Run only from here: Surefire leaves nested classes out. */
  static class Samples {
    static final List<EventLoop> LOOPS = new ArrayList<>();

    @SimulationTest(seeds = 5, allSeeds = true)
    void failsOnThree(Simulation sim, EventLoop loop) {
      LOOPS.add(loop);
      assertThat(loop).isSameAs(sim.loop());
      assumeTrue(sim.seed() != 5);
      assertThat(sim.seed()).isNotEqualTo(3);
    }

    @SimulationTest
    void neverRuns(Simulation sim, EventLoop loop) {
      loop.setTimeout(() -> assertThat(sim.elapsed()).isZero(), 5);
    }

    @SimulationTest
    void countsOnAQuickPool(Simulation sim, EventLoop loop) {
      Promise<Long> job = loop.queueWork(sim::seed);
      loop.setTimeout(() -> assertThat(job.isPending()).isFalse(), 100);
      loop.run();
    }

    @SimulationTest(seed = {-4, 1L << 40})
    void hangs(Simulation sim, EventLoop loop) {
      TcpServer.create(loop, TcpSocket::close).listen(80);
      sim.run();
    }
  }

  @Test
  void everySeedRunsAndAFailureSaysHowToReplayIt() {
    Samples.LOOPS.clear();
    Map<String, TestExecutionResult> results = run("failsOnThree", Map.of());
    assertThat(results.keySet()).containsExactly("seed 1", "seed 2", "seed 3", "seed 4", "seed 5");
    assertThat(results.values())
        .extracting(result -> result.getStatus().name())
        .containsExactly("SUCCESSFUL", "SUCCESSFUL", "FAILED", "SUCCESSFUL", "ABORTED");
    assertThat(results.get("seed 3").getThrowable().orElseThrow())
        .hasMessageContainingAll(
            "Failed with seed 3",
            "mvn test -Dtest='ExtensionTest$Samples#failsOnThree' -Dgyre.sim.seed=3",
            "@SimulationTest(seed = 3)")
        .hasCauseInstanceOf(AssertionError.class);
    assertThat(Samples.LOOPS)
        .hasSize(5)
        .allSatisfy(loop -> assertThatThrownBy(loop::run).hasMessageContaining("closed"));
  }

  @Test
  void theFirstFailureIsNarrowedDownToARunThatReplays() {
    List<String> failures = failuresOf("countsOnAQuickPool", Map.of());

    assertThat(failures).singleElement().asString().contains("All that it takes is that:\n  - ");
    String run = failures.getFirst().replaceFirst("(?s).*replay = \"(.*)\"\\)", "$1");
    assertThat(run).matches("\\d+:\\w+=\\d+");
    assertThat(failuresOf("countsOnAQuickPool", Map.of("gyre.sim.seed", run))).hasSize(1);
    assertThat(failuresOf("countsOnAQuickPool", Map.of("gyre.sim.seed", "1:usual"))).isEmpty();
  }

  @Test
  void aTestThatNeverRunsItsLoopFails() {
    assertThat(failuresOf("neverRuns", Map.of()))
        .singleElement()
        .asString()
        .contains("never ran it");
  }

  @Test
  void propertiesReplayOneSeedOrSearchMore() {
    assertThat(run("failsOnThree", Map.of("gyre.sim.seed", "3"))).containsOnlyKeys("seed 3");
    assertThat(run("failsOnThree", Map.of("gyre.sim.seeds", "20"))).hasSize(20);
    assertThat(run("failsOnThree", Map.of("gyre.sim.seed", "x")).values())
        .singleElement()
        .satisfies(
            result ->
                assertThat(result.getThrowable().orElseThrow())
                    .hasMessage(
                        "gyre.sim.seed must be a whole number, or a run as a race's report names it, not 'x'"));
  }

  @Test
  void aProgramThatCannotFinishFailsWithWhatItWaitsFor() {
    Map<String, TestExecutionResult> results = run("hangs", Map.of());
    assertThat(results).containsOnlyKeys("seed -4", "seed 1099511627776");
    assertThat(results.get("seed 1099511627776").getThrowable().orElseThrow())
        .hasCauseInstanceOf(StuckException.class)
        .hasMessageContainingAll("TcpServer[[::]:80]", "(seed = 1099511627776L)");
  }

  private static List<String> failuresOf(String method, Map<String, String> settings) {
    return run(method, settings).values().stream()
        .filter(result -> result.getStatus() == TestExecutionResult.Status.FAILED)
        .map(result -> result.getThrowable().orElseThrow().getMessage())
        .toList();
  }

  /** The outcome of each test, and of each container that failed. */
  private static Map<String, TestExecutionResult> run(String method, Map<String, String> settings) {
    Map<String, TestExecutionResult> results = new LinkedHashMap<>();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectMethod(Samples.class, method, Simulation.class, EventLoop.class))
                .enableImplicitConfigurationParameters(false)
                .configurationParameters(settings)
                .build(),
            new TestExecutionListener() {
              @Override
              public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest() || result.getThrowable().isPresent()) {
                  results.put(test.getDisplayName(), result);
                }
              }
            });
    return results;
  }
}
