package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import javax.management.MBeanServer;
import javax.management.ObjectName;

class LoopMetricsTest {
  private static final Duration WORK = Duration.ofMillis(20);

  @LoopTest(simulated = false)
  void timeGoesToItsPhaseAndShowsAsDelay(EventLoop loop) {
    LoopMetrics metrics = LoopMetrics.attach(loop);
    loop.setImmediate(
        () -> {
          work();
          loop.setTimeout(() -> {}, 30);
        });
    loop.run();
    LoopSnapshot now = metrics.snapshot();
    assertThat(now.timeIn(LoopPhase.CHECK)).isGreaterThanOrEqualTo(WORK);
    assertThat(now.timeIn(LoopPhase.CLOSE)).isZero();
    assertThat(now.iterationTime().max()).isGreaterThanOrEqualTo(WORK);
    assertThat(now.loopDelay().max()).isGreaterThanOrEqualTo(WORK.minusMillis(1));
    assertThat(now.loopDelay().count()).isGreaterThanOrEqualTo(49);
    assertThat(now.utilization()).isStrictlyBetween(0.0, 1.0);
    metrics.reset();
    assertThat(metrics.snapshot().activeTime()).isZero();
    assertThat(now.iterationTime().count()).isPositive();
  }

  @LoopTest(simulated = false)
  void workIsCountedByKindAndByPool(EventLoop loop) throws Exception {
    LoopMetrics metrics = LoopMetrics.attach(loop);
    CountDownLatch started = new CountDownLatch(4);
    CountDownLatch released = new CountDownLatch(1);
    for (int thread = 0; thread < 4; thread++) {
      loop.queueWork(
          () -> {
            started.countDown();
            released.await();
            return true;
          });
    }
    loop.files().stat(Path.of("/"));
    loop.queueWork(() -> true);
    Promise<Boolean> withdrawn = loop.queueWork(() -> true);
    withdrawn.then(_ -> true, _ -> false);
    withdrawn.cancel();
    started.await();
    LoopSnapshot full = metrics.snapshot();
    work();
    released.countDown();
    loop.run();
    assertThat(full.poolRunning(PoolWork.USER)).isEqualTo(4);
    assertThat(full.poolQueueDepth(PoolWork.USER)).isOne();
    assertThat(full.poolRunning("work")).isEqualTo(4);
    assertThat(full.poolQueueDepth("work")).isOne();
    LoopSnapshot after = metrics.snapshot();
    assertThat(after.pools()).containsExactly("work", "system");
    assertThat(after.poolQueueDepth("work")).isZero();
    assertThat(after.poolWait("work").max()).isGreaterThanOrEqualTo(WORK);
    assertThat(after.poolWait(PoolWork.FILE).count()).isOne();
  }

  @LoopTest(simulated = false)
  void jmxHasTheLoopUntilItCloses(EventLoop.Builder builder) throws Exception {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName("dev.gyre:type=EventLoop,name=\"a,b\"");
    try (EventLoop loop = builder.build();
        Handle _ = loop.keepAlive()) {
      LoopMetrics metrics = LoopMetrics.attach(loop).exposeToJmx("a,b");
      loop.runNoWait();
      assertThat(server.getAttribute(name, "OpenHandles")).isEqualTo(1);
      assertThat(server.getAttribute(name, "PhaseMillis").toString()).contains("TIMERS");
      assertThatIllegalArgumentException().isThrownBy(() -> metrics.exposeToJmx("a,b"));
    }
    assertThat(server.isRegistered(name)).isFalse();
  }

  private static void work() {
    long start = System.nanoTime();
    while (System.nanoTime() - start < WORK.toNanos()) {
      Thread.onSpinWait();
    }
  }
}
