package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.LoopTest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

class WatchdogTest {
  @LoopTest(simulated = false)
  void sleepsWhileTheLoopWaitsAndWakesWithIt(EventLoop loop) throws Exception {
    CompletableFuture<Finding> found = new CompletableFuture<>();
    Watchdog watchdog = Watchdog.attach(loop, found::complete);
    Thread watcher =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("gyre-watchdog"))
            .findAny()
            .orElseThrow();
    Handle waiting = loop.keepAlive();
    Thread poster =
        new Thread(
            () -> {
              // A timed wait is another state.
              while (watcher.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
              }
              loop.execute(
                  () -> {
                    found.join();
                    waiting.close();
                  });
            });
    loop.setTimeout(poster::start, 1);
    loop.run();
    poster.join();
    watchdog.close();
    assertThat(found.join().phase()).contains(LoopPhase.POLL);
    assertThat(watcher.isAlive()).isFalse();
  }

  @LoopTest(simulated = false)
  void refusesAThresholdThatItCannotKeep(EventLoop loop) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Watchdog.attach(loop, Duration.ZERO, _ -> {}))
        .withMessageContaining("1 ms");
  }
}
