package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.sim.junit.SimulationTest;
import java.time.Duration;

class ClockTest {
  @SimulationTest(seeds = 5)
  void timeJumpsToTheNextEventAndTheWallClockFollows(Simulation sim, EventLoop loop) {
    loop.delay(Duration.ofDays(400));
    loop.run();
    assertThat(sim.elapsed().minusDays(400)).isBetween(Duration.ZERO, Duration.ofMillis(10));
    assertThat(loop.clock().instant().toString()).startsWith("2031-02-05T00:00:00");
    assertThat(sim.now().toString()).startsWith("2031-02-05T00:00:00");
  }

  @SimulationTest(seeds = 1)
  void aBusyWaitEndsSoon(EventLoop loop) {
    Backend clock = LoopDoor.forHandles(loop).backend();
    int reads = 0;
    for (long end = clock.epochMillis() + 1000; clock.epochMillis() < end; ) {
      reads++;
    }
    assertThat(reads).isBetween(1000, 150_000);
  }

  @SimulationTest(seeds = 1)
  void anObserverReadsTheClockWithoutMovingIt(EventLoop loop) {
    Inspection inspection = LoopDoor.forObservers(loop);
    long first = inspection.nanoTime();
    assertThat(inspection.nanoTime()).isEqualTo(first);
  }
}
