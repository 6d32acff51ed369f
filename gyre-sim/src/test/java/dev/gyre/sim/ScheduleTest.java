package dev.gyre.sim;

import static dev.gyre.sim.Seeds.outcome;
import static dev.gyre.sim.Seeds.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.PhaseHandle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.fs.AsyncFiles;
import dev.gyre.loop.spi.NamedWork;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeds find the orders that a real loop allows, and no others. */
class ScheduleTest {
  @TempDir Path folder;

  @Test
  void aTimeoutAndAnImmediateInAMainScriptGoEitherWayWithFairOdds() {
    for (Consumer<Simulation> run :
        List.<Consumer<Simulation>>of(Simulation::run, sim -> sim.loop().run())) {
      long timeoutFirst =
          LongStream.rangeClosed(1, 50)
              .mapToObj(
                  seed ->
                      outcome(
                          seed,
                          (sim, log) -> {
                            race(sim.loop(), log);
                            run.accept(sim);
                          }))
              .filter("timeout immediate"::equals)
              .count();
      assertThat(timeoutFirst).isBetween(15L, 35L);
    }
  }

  @Test
  void inAnIoOrTimerCallbackTheImmediateAlwaysWins() {
    assertThat(
            outcomes(
                (sim, log) -> {
                  sim.loop().files().stat(folder).thenAccept(_ -> race(sim.loop(), log));
                  sim.loop().run();
                  sim.loop().setTimeout(() -> race(sim.loop(), log), 1);
                  sim.run();
                }))
        .containsExactly("immediate timeout immediate timeout");
  }

  @Test
  void twoReadModifyWritesSometimesLoseAnUpdate() {
    Path file = folder.resolve("count");
    assertThat(
            outcomes(
                (sim, log) -> {
                  AsyncFiles files = sim.loop().files();
                  files.sync().writeString(file, "");
                  for (int i = 0; i < 2; i++) {
                    files.readString(file).thenCompose(old -> files.writeString(file, old + "+"));
                  }
                  sim.run();
                  log.add(files.sync().readString(file));
                }))
        .containsExactly("+", "++");
  }

  @Test
  void jobsStartInOrderAndOnlyThoseThatRunTogetherOvertake() {
    assertThat(outcomes(jobs(1))).containsExactly("a b c");
    assertThat(outcomes(jobs(2))).containsExactly("a b c", "a c b", "b a c", "b c a");
  }

  @Test
  void lookUpsLeaveHalfThePoolToOtherWork() {
    assertThat(
            outcomes(
                (sim, log) -> {
                  EventLoop loop = sim.host("a").loopBuilder().threadPoolSize(2).build();
                  for (String name : List.of("first", "second")) {
                    loop.queueWork(
                        new NamedWork<>(WorkKind.LOOKUP, name, null, () -> log.add(name)));
                  }
                  loop.queueWork(() -> log.add("work"));
                  loop.run();
                }))
        .containsExactly("first second work", "first work second", "work first second");
  }

  @Test
  void aJobCanBeCancelledUntilItStartsAndClosingFinishesThoseThatHave() {
    assertThat(
            outcomes(
                (sim, log) -> {
                  EventLoop loop = sim.host("a").loopBuilder().threadPoolSize(1).build();
                  Promise<Boolean> job = loop.queueWork(() -> log.add("ran"));
                  sim.runFor(Duration.ofNanos(100_000));
                  log.add(job.cancel() ? "cancelled" : "begun");
                }))
        .contains("begun ran")
        .isSubsetOf("cancelled", "begun ran", "ran begun");
  }

  @Test
  void aLoopInTheBackgroundKeepsItsPhasesAndPreparesBeforeItSleeps() {
    assertThat(
            outcomes(
                (sim, log) -> {
                  EventLoop back = sim.host("back").loop();
                  boolean[] dirty = {false};
                  back.prepare(
                      () -> {
                        if (dirty[0]) {
                          dirty[0] = false;
                          log.add("flushed");
                        }
                      });
                  back.nextTick(() -> log.add("tick"));
                  back.setTimeout(() -> dirty[0] = true, 100);
                  sim.loop().setTimeout(() -> log.add("front"), 1000);
                  sim.loop().run();
                }))
        .containsExactly("tick flushed front");
  }

  @Test
  void aLoopThatNeverWaitsStarvesNoOtherHost() {
    try (Simulation sim = Simulation.create(1)) {
      PhaseHandle spinning = sim.loop().idle(() -> {});
      sim.host("other").loop().setTimeout(spinning::close, 5);
      sim.loop().run();
      assertThat(sim.elapsed()).isBetween(Duration.ofMillis(5), Duration.ofMillis(20));
    }
  }

  @Test
  void aStoppedLoopRestsUntilTheNextRun() {
    try (Simulation sim = Simulation.create(1)) {
      int[] ticks = {0};
      sim.loop().setInterval(() -> ticks[0]++, 1000);
      sim.loop().setTimeout(sim.loop()::stop, 2500);
      sim.host("other").loop().setTimeout(() -> {}, 10_000);
      sim.run();
      assertThat(ticks[0]).isEqualTo(2);
      sim.runFor(Duration.ofMillis(2500));
      assertThat(ticks[0]).isEqualTo(5);
    }
  }

  private static BiConsumer<Simulation, List<String>> jobs(int threads) {
    return (sim, log) -> {
      EventLoop loop = sim.host("a").loopBuilder().threadPoolSize(threads).build();
      List.of("a", "b", "c").forEach(name -> loop.queueWork(() -> log.add(name)));
      loop.run();
    };
  }

  private static void race(EventLoop loop, List<String> log) {
    loop.setTimeout(() -> log.add("timeout"), 0);
    loop.setImmediate(() -> log.add("immediate"));
  }
}
