package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.Pipe;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.Signal;
import dev.gyre.loop.process.SignalHandle;
import dev.gyre.loop.worker.LoopGroup;
import dev.gyre.loop.worker.Worker;
import dev.gyre.sim.junit.SimulationTest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.io.TempDir;

/** Programs that cannot finish, or cannot be simulated. */
class VerdictsTest {
  @SimulationTest(seeds = 3)
  void aDeadlockSaysWhatEachHostWaitsFor(Simulation sim) {
    TcpServer.create(sim.host("server").loop(), TcpSocket::resume).listen(7);
    EventLoop client = sim.host("client").loop();
    TcpSocket.connect(client, "server", 7).thenCompose(TcpSocket::read);
    assertThatThrownBy(client::run)
        .isInstanceOf(StuckException.class)
        .hasMessageContainingAll(
            "can never finish",
            "server waits for:\n    TcpServer[[::]:7]\n    TcpSocket[",
            "client waits for:\n    TcpSocket[");
  }

  @SimulationTest(seeds = 3, timeLimitSeconds = 60)
  void theTimeLimitEndsAnInterval(Simulation sim, EventLoop loop) {
    loop.setInterval(() -> {}, 7000);
    assertThatThrownBy(loop::run)
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContainingAll("At 60.000 s", "time limit", "main waits for", "7000");
    assertThat(sim.elapsed().toSeconds()).isEqualTo(60);
  }

  @SimulationTest(seeds = 1, stepLimit = 1000)
  void theStepLimitEndsEvenAChainOfTicksWhateverCatchesErrors(EventLoop loop) {
    Runnable[] chain = {null};
    chain[0] = () -> loop.nextTick(chain[0]);
    loop.onUncaughtException(_ -> {});
    loop.nextTick(chain[0]);
    assertThatThrownBy(loop::run)
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining("1,000 steps");
    assertThatThrownBy(loop::close).isInstanceOf(LimitExceededException.class);
  }

  @SimulationTest(seeds = 1)
  void anUncaughtExceptionOnAnyHostEndsTheRun(Simulation sim, EventLoop loop) {
    sim.host("other")
        .loop()
        .setTimeout(
            () -> {
              throw new ArithmeticException();
            },
            5);
    loop.delay(Duration.ofSeconds(1));
    assertThatThrownBy(loop::run).isInstanceOf(ArithmeticException.class);
  }

  @SimulationTest(seeds = 1)
  void whatNoSeedDecidesIsRefused(Simulation sim, EventLoop loop, @TempDir Path folder) {
    Map<String, Runnable> attempts =
        Map.of(
            "child processes", () -> ChildProcess.builder(loop, "true").start(),
            "signals", () -> SignalHandle.listen(loop, Signal.SIGUSR2, () -> {}),
            "file watchers", () -> loop.files().watch(folder, _ -> {}),
            "named pipes", () -> Pipe.readFifo(loop, folder),
            "worker threads", () -> Worker.start(loop, _ -> {}),
            "threads of their own", () -> LoopGroup.start(1, sim.host("a").loopBuilder()));
    attempts.forEach(
        (what, attempt) ->
            assertThatThrownBy(attempt::run)
                .isInstanceOf(NotSimulatedException.class)
                .hasMessageContaining(what));
    assertThat(loop.handles()).isEmpty();
    assertThatThrownBy(() -> EventLoop.builder().backend(BackendKind.SIM).build())
        .hasMessageContaining("Simulation's host");
  }

  @SimulationTest(seeds = 20)
  void aStageOfAnotherThreadTakesNoVirtualTime(EventLoop loop) {
    List<String> log = new ArrayList<>();
    Promise.from(loop, CompletableFuture.supplyAsync(() -> "stage")).then(log::add);
    loop.setTimeout(() -> log.add("timer"), 10_000);

    loop.run();

    assertThat(log).containsExactly("stage", "timer");
  }

  @SimulationTest(seeds = 1)
  void anAsyncFunctionThatWaitsForEverIsStuck(EventLoop loop) {
    loop.async(() -> new Deferred<String>(loop).promise().await());

    assertThatThrownBy(loop::run).isInstanceOf(StuckException.class).hasMessageContaining("async");
  }

  @SimulationTest(seeds = 10)
  void aJobMayBlockUntilAnotherHasRun(EventLoop loop) {
    Semaphore row = new Semaphore(1);
    List<String> log = new ArrayList<>();
    for (String name : List.of("a", "b")) {
      loop.async(
          () -> {
            loop.queueWork(
                    () -> {
                      row.acquire();
                      return log.add("begin " + name);
                    })
                .await();
            loop.queueWork(
                    () -> {
                      log.add("commit " + name);
                      row.release();
                      return name;
                    })
                .await();
          });
    }

    loop.run();

    assertThat(String.join(", ", log)).matches("begin (.), commit \\1, begin (.), commit \\2");
  }

  @SimulationTest(seeds = 3)
  void hostsJobsAndAsyncFunctionsMayPost(Simulation sim, EventLoop loop) {
    List<String> log = new ArrayList<>();
    EventLoop other = sim.host("other").loop();
    other.async(() -> loop.execute(() -> log.add("async")));
    other.queueWork(() -> CompletableFuture.runAsync(() -> log.add("job"), loop));
    sim.run();
    assertThat(log).containsExactly("async", "job");
  }
}
