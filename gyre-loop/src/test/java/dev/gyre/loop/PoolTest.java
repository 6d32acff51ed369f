package dev.gyre.loop;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.spi.NamedWork;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

class PoolTest {
  private final Semaphore started = new Semaphore(0);
  private final CountDownLatch release = new CountDownLatch(1);

  @LoopTest
  void whatWorkThrowsRejectsItsPromise(EventLoop loop) {
    IOException failure = new IOException();
    Callable<String> work =
        () -> {
          throw failure;
        };
    assertThat(reasonOf(loop.queueWork(work))).isSameAs(failure);
  }

  @LoopTest(simulated = false)
  void onlyWorkThatHasNotBegunCanBeCancelled(EventLoop.Builder builder) {
    try (EventLoop loop = builder.threadPoolSize(1).build()) {
      Promise<String> running = loop.queueWork(this::block);
      Promise<String> queued = loop.queueWork(this::block);
      started.acquireUninterruptibly();
      assertThat(running.cancel()).isFalse();
      assertThat(queued.cancel()).isTrue();
      release.countDown();
      assertThat(resultOf(running)).isEqualTo("released");
      assertThat(reasonOf(queued)).isInstanceOf(CancellationException.class);
      assertThat(started.availablePermits()).isZero();
    }
  }

  @LoopTest(simulated = false)
  void slowLookupsLeaveHalfThePoolToOtherWork(EventLoop loop) {
    List<Promise<String>> lookups = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      lookups.add(
          loop.queueWork(new NamedWork<>(WorkKind.LOOKUP, "getaddrinfo", null, this::block)));
    }
    started.acquireUninterruptibly(2);
    Promise<Integer> moreLookups =
        loop.queueWork(started::availablePermits).andFinally(release::countDown);
    assertThat(resultOf(moreLookups)).isZero();
    assertThat(resultOf(Promise.all(loop, lookups))).hasSize(8);
  }

  @LoopTest
  void anInterruptDoesNotReachTheNextJob(EventLoop.Builder builder) {
    try (EventLoop loop = builder.threadPoolSize(1).build()) {
      loop.queueWork(
          () -> {
            Thread.currentThread().interrupt();
            return 0;
          });
      assertThat(resultOf(loop.queueWork(Thread::interrupted))).isFalse();
    }
  }

  @LoopTest(simulated = false)
  void closingInterruptsRunningWorkAndCancelsTheRest(EventLoop.Builder builder) {
    Promise<String> running;
    Promise<String> queued;
    try (EventLoop loop = builder.threadPoolSize(1).build()) {
      running = loop.queueWork(this::block);
      queued = loop.queueWork(this::block);
      started.acquireUninterruptibly();
    }
    assertThat(running.reason()).isInstanceOf(CancellationException.class);
    assertThat(queued.reason()).hasMessageStartingWith("ECANCELED");
  }

  private String block() throws InterruptedException {
    started.release();
    release.await();
    return "released";
  }
}
