package dev.gyre.loop;

import static dev.gyre.loop.Outcomes.reasonOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.door.LoopDoor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

class EventLoopTest {
  private final List<String> log = new ArrayList<>();

  @LoopTest
  void oneIterationRunsThePhasesInOrder(EventLoop loop) {
    Timer timer = loop.timer(logs("timer")).start(Duration.ZERO);
    Handle closed = loop.keepAlive();
    closed.onClose(logs("close"));
    closed.close();
    List<Handle> handles =
        List.of(
            timer,
            loop.check(logs("check")),
            loop.prepare(logs("prepare")),
            loop.idle(logs("idle")));
    loop.setImmediate(logs("immediate"));
    loop.execute(logs("poll"));
    LoopDoor.forHandles(loop).inPendingPhase(logs("pending"));
    assertThat(loop.runOnce()).isTrue();
    assertThat(log)
        .containsExactly(
            "pending", "idle", "prepare", "poll", "immediate", "check", "close", "timer");
    handles.forEach(Handle::close);
  }

  @LoopTest
  void aPhaseHandleStoppedOrStartedInItsPhaseSitsThatOneOut(EventLoop loop) {
    PhaseHandle[] others = new PhaseHandle[2];
    PhaseHandle first =
        loop.idle(
            () -> {
              others[0].stop();
              others[1].start();
            });
    others[0] = loop.idle(logs("stopped"));
    others[1] = loop.idle(logs("started"));
    others[1].stop();
    loop.runOnce();
    assertThat(log).isEmpty();
    loop.runOnce();
    assertThat(log).containsExactly("started");
    List.of(first, others[0], others[1]).forEach(Handle::close);
    assertThatThrownBy(first::start).hasMessageContaining("closed");
  }

  @LoopTest
  void runOnceWaitsForAnEventAndRunNoWaitDoesNot(EventLoop loop) {
    Timeout far = loop.setTimeout(logs("far"), Duration.ofDays(1));
    assertThat(loop.runNoWait()).isTrue();
    far.clear();
    loop.setTimeout(logs("near"), 20);
    assertThat(loop.runOnce()).isFalse();
    assertThat(log).containsExactly("near");
  }

  @LoopTest
  void stopEndsTheIterationAndLosesNothing(EventLoop loop) {
    loop.setImmediate(
        () -> {
          loop.stop();
          loop.setImmediate(logs("next run"));
        });
    loop.setImmediate(logs("same iteration"));
    loop.run();
    assertThat(log).containsExactly("same iteration");
    loop.run();
    assertThat(log).containsExactly("same iteration", "next run");
  }

  @LoopTest(simulated = false)
  void anotherThreadCanStopALoopThatWaits(EventLoop loop) {
    try (Handle waiting = loop.keepAlive()) {
      loop.setImmediate(() -> Thread.ofPlatform().start(loop::stop));
      loop.run();
      assertThat(waiting.isActive()).isTrue();
    }
  }

  @LoopTest
  void aRunningLoopCanBeNeitherRunNorClosed(EventLoop loop) {
    loop.onUncaughtException(thrown -> log.add(thrown.getMessage()));
    loop.setImmediate(loop::run);
    loop.setImmediate(loop::close);
    loop.run();
    assertThat(log)
        .satisfiesExactly(
            message -> assertThat(message).contains("already running"),
            message -> assertThat(message).contains("cannot be closed"));
  }

  @LoopTest(simulated = false)
  void anotherThreadIsToldToUseExecute(EventLoop loop) {
    Deferred<String> deferred = new Deferred<>(loop);
    Timeout timeout = loop.setTimeout(() -> {}, 1);
    List<Runnable> calls =
        List.of(
            () -> loop.nextTick(() -> {}),
            () -> loop.setImmediate(() -> {}),
            () -> loop.queueWork(() -> 1),
            () -> loop.async(() -> 1),
            () -> deferred.resolve(""),
            () -> deferred.promise().then(value -> value),
            loop::files,
            timeout::clear);
    for (Runnable call : calls) {
      assertThat(reasonOf(loop.queueWork(Executors.callable(call))))
          .isInstanceOf(WrongThreadException.class)
          .hasMessageContaining("loop.execute");
    }
  }

  @LoopTest
  void aClosedLoopTakesNoWork(EventLoop loop) {
    loop.close();
    List<ThrowingCallable> calls =
        List.of(
            loop::run,
            loop::files,
            loop::keepAlive,
            () -> loop.execute(() -> {}),
            () -> loop.setTimeout(() -> {}, 1),
            () -> loop.delay(Duration.ZERO),
            () -> loop.queueWork(() -> 1));
    calls.forEach(call -> assertThatThrownBy(call).hasMessage("The event loop is closed"));
  }

  @LoopTest(simulated = false)
  void noWakeUpIsLost(EventLoop loop) {
    Handle waiting = loop.keepAlive();
    Semaphore ran = new Semaphore(0);
    Thread.ofPlatform()
        .start(
            () -> {
              for (int round = 0; round < 2000; round++) {
                loop.execute(ran::release);
                ran.acquireUninterruptibly();
              }
              loop.execute(waiting::close);
            });
    loop.run();
    assertThat(waiting.isClosed()).isTrue();
  }

  @LoopTest(simulated = false)
  void aTaskThatRacesCloseIsEitherRunOrRejected(EventLoop.Builder builder)
      throws InterruptedException {
    for (int round = 0; round < 50; round++) {
      EventLoop loop = builder.maxPostedTasks(100_000).build();
      AtomicInteger accepted = new AtomicInteger();
      AtomicInteger ran = new AtomicInteger();
      CountDownLatch posting = new CountDownLatch(2);
      Runnable post =
          () -> {
            posting.countDown();
            try {
              while (true) {
                loop.execute(ran::incrementAndGet);
                accepted.incrementAndGet();
              }
            } catch (RejectedExecutionException _) {
              // The end that this thread waits for.
            }
          };
      List<Thread> posters =
          List.of(Thread.ofPlatform().start(post), Thread.ofPlatform().start(post));
      posting.await();
      loop.runNoWait();
      loop.close();
      for (Thread poster : posters) {
        poster.join();
      }
      assertThat(ran).hasValue(accepted.get());
    }
  }

  @LoopTest
  void postedTasksAreBounded(EventLoop.Builder builder) {
    try (EventLoop loop = builder.maxPostedTasks(2).build()) {
      loop.execute(logs("a"));
      loop.execute(logs("b"));
      assertThatThrownBy(() -> loop.execute(logs("refused")))
          .isInstanceOf(RejectedExecutionException.class);
      loop.run();
      loop.execute(logs("c"));
    }
    assertThat(log).containsExactly("a", "b", "c");
  }

  private Runnable logs(String line) {
    return () -> log.add(line);
  }
}
