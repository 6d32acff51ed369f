package dev.gyre.loop.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.ExitStatus;
import dev.gyre.loop.process.Stdio;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

class ProcessGroupTest {
  @LoopTest(simulated = false)
  void aWorkerThatIgnoresSigtermIsKilledAfterTheGracePeriod(EventLoop loop) {
    var stubborn = ChildProcess.builder(loop, "sh", "-c", "trap '' TERM; echo; exec sleep 60");
    List<ExitStatus> exits = new ArrayList<>();
    ProcessGroup group = ProcessGroup.start(loop, 1, stubborn.stderr(Stdio.IGNORE)::start);
    group.setGracePeriod(Duration.ofMillis(20)).onExit(exits::add);
    group.workers().getFirst().stdout().onData(_ -> group.drain());
    loop.run();
    assertThat(exits).singleElement().asString().isIn("signal SIGKILL", "exit code 137");
  }

  @LoopTest(simulated = false)
  void everyExitIsReportedBeforeTheDrainEnds(EventLoop loop) {
    var idle = ChildProcess.builder(loop, "sleep", "600").stdio(Stdio.IGNORE);
    List<ExitStatus> exits = new ArrayList<>();
    ProcessGroup group = ProcessGroup.start(loop, 2, idle::start).onExit(exits::add);
    var reported = group.drain().then(_ -> exits.size()).toCompletableFuture();
    loop.run();
    assertThat(reported).isCompletedWithValue(2);
  }

  @LoopTest(simulated = false)
  void aWorkerThatKeepsDyingIsReplacedEverLater(EventLoop loop) {
    var dying = ChildProcess.builder(loop, "false").stdio(Stdio.IGNORE);
    List<Duration> exits = new ArrayList<>();
    ProcessGroup group = ProcessGroup.start(loop, 1, dying::start);
    group.onExit(
        _ -> {
          exits.add(loop.now());
          if (exits.size() == 3) {
            group.drain();
          }
        });
    loop.run();
    assertThat(exits.get(2).minus(exits.get(1))).isGreaterThanOrEqualTo(Duration.ofMillis(200));
  }

  @LoopTest(simulated = false)
  void aProgramThatCannotStartFailsAtOnce(EventLoop loop) {
    var absent = ChildProcess.builder(loop, "/no/such/program");
    assertThatThrownBy(() -> ProcessGroup.start(loop, 2, absent::start))
        .hasMessageStartingWith("ENOENT");
  }

  @LoopTest(simulated = false)
  void closingTheLoopKillsTheWorkers(EventLoop loop) {
    var idle = ChildProcess.builder(loop, "sleep", "600").stdio(Stdio.IGNORE);
    long pid = ProcessGroup.start(loop, 1, idle::start).workers().getFirst().pid();
    ProcessHandle worker = ProcessHandle.of(pid).orElseThrow();
    loop.close();
    // Not isAlive: that stays true until another thread has reaped the worker.
    assertThat(worker.onExit()).succeedsWithin(Duration.ofSeconds(30));
  }
}
