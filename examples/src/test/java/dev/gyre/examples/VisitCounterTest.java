package dev.gyre.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.Simulation;
import dev.gyre.sim.junit.SimulationTest;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VisitCounterTest {
  @TempDir Path folder;

  @SimulationTest(seeds = 100)
  void countsEveryVisit(EventLoop loop) {
    assertThat(countAfterTwoVisits(loop, VisitCounter::visit)).isEqualTo("2");
  }

  @Test
  void withoutTheQueueSomeSeedsLoseAVisitAndDoSoAgain() {
    List<Long> failing = LongStream.rangeClosed(1, 100).filter(this::losesAVisit).boxed().toList();
    assertThat(failing).hasSizeBetween(1, 50).allMatch(this::losesAVisit);
  }

  private boolean losesAVisit(long seed) {
    try (var sim = Simulation.create(seed)) {
      return countAfterTwoVisits(sim.loop(), VisitCounter::visitRacily).equals("1");
    }
  }

  private String countAfterTwoVisits(EventLoop loop, Consumer<VisitCounter> visit) {
    Path file = folder.resolve("visits");
    loop.files().sync().writeString(file, "0");
    var counter = new VisitCounter(loop, file);
    visit.accept(counter);
    loop.setTimeout(() -> visit.accept(counter), 50);
    loop.run();
    return loop.files().sync().readString(file);
  }
}
