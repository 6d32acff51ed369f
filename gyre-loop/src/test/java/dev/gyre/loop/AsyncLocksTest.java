package dev.gyre.loop;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;

/** An async function that blocks on what only its loop can release never stops the loop. */
class AsyncLocksTest {
  private final List<String> log = new ArrayList<>();
  private final Object monitor = new Object();

  @LoopTest
  void aMonitorLetsOneFunctionInAtATime(EventLoop loop) {
    takeTurns(
        loop,
        20,
        section -> {
          synchronized (monitor) {
            section.run();
          }
        });
  }

  @LoopTest
  void soDoesALock(EventLoop loop) {
    Lock lock = new ReentrantLock();
    takeTurns(loop, 20, section -> holding(lock, section));
  }

  @LoopTest
  void soDoesALockThatKnowsNoHolder(EventLoop loop) {
    Lock lock = new StampedLock().asWriteLock();
    takeTurns(loop, 3, section -> holding(lock, section));
  }

  @LoopTest
  void computeIfAbsentComputesOnce(EventLoop loop) {
    var cache = new ConcurrentHashMap<String, String>();
    for (String value : List.of("first", "second")) {
      loop.async(
          () -> log.add(cache.computeIfAbsent("key", _ -> pause(loop).then(_ -> value).await())));
    }
    loop.run();
    assertThat(log).containsExactly("first", "first");
  }

  @LoopTest
  void aFunctionStaysOutOfItsCallersMonitor(EventLoop loop) {
    Runnable caller =
        () -> {
          synchronized (monitor) {
            loop.async(() -> logInside("callee"));
            log.add("caller");
          }
        };
    loop.setImmediate(caller);
    loop.run();
    loop.async(caller::run);
    loop.run();
    assertThat(log).containsExactly("caller", "callee", "caller", "callee");
  }

  @LoopTest
  void awaitingAFunctionThatNeedsTheHeldLockThrows(EventLoop loop) {
    Handle server = loop.keepAlive();
    Promise<Boolean> outer =
        loop.async(
            () -> {
              try (server) {
                synchronized (monitor) {
                  return loop.async(() -> logInside("callee")).await();
                }
              }
            });
    assertThat(reasonOf(outer))
        .hasMessageContainingAll("Deadlock", "the monitor of java.lang.Object@");
    assertThat(log).containsExactly("callee");
  }

  @LoopTest
  void aCycleThatNoChainShowsThrowsOnceTheLoopIsIdle(EventLoop loop) {
    Lock lock = new ReentrantLock();
    Deferred<Boolean> done = new Deferred<>(loop);
    Promise<Void> holder = loop.async(() -> holding(lock, done.promise()::await));
    loop.async(() -> holding(lock, () -> done.resolve(log.add("waiter"))));
    assertThat(reasonOf(holder))
        .hasMessageContaining("the lock java.util.concurrent.locks.ReentrantLock@");
    assertThat(log).containsExactly("waiter");
  }

  @LoopTest
  void aMonitorThatIsHeldAroundTheRunIsReported(EventLoop loop) {
    loop.async(() -> pause(loop).await() == null && logInside("inside"));
    synchronized (monitor) {
      assertThatThrownBy(loop::run).hasMessageContaining("The code that runs the loop holds it");
      assertThat(log).isEmpty();
    }
    loop.close();
    assertThat(log).containsExactly("inside");
  }

  @LoopTest
  void closingUnwindsTheHolderAndThenTheWaiters(EventLoop loop) {
    for (String name : List.of("holder", "waiter")) {
      loop.async(
          () -> {
            synchronized (monitor) {
              try {
                new Deferred<>(loop).promise().await();
              } finally {
                log.add(name);
              }
            }
          });
    }
    loop.close();
    assertThat(log).containsExactly("holder", "waiter");
  }

  @LoopTest(simulated = false)
  void theLoopWaitsWithAFunctionWhoseLockAnotherThreadHolds(EventLoop loop) throws Exception {
    var held = new CountDownLatch(1);
    var function = new CompletableFuture<Thread>();
    Thread other =
        Thread.ofPlatform()
            .start(
                () -> {
                  synchronized (monitor) {
                    held.countDown();
                    while (function.join().getState() != Thread.State.BLOCKED) {
                      Thread.onSpinWait();
                    }
                  }
                });
    held.await();
    loop.async(() -> function.complete(Thread.currentThread()) && logInside("function"));
    log.add("caller");
    other.join();
    assertThat(log).containsExactly("function", "caller");
  }

  @LoopTest(simulated = false)
  void aTimedWaitForTheLoopsOwnLockEnds(EventLoop loop) {
    Lock lock = new ReentrantLock();
    Deferred<Boolean> gaveUp = new Deferred<>(loop);
    loop.async(() -> holding(lock, gaveUp.promise()::await));
    loop.async(() -> gaveUp.resolve(!lock.tryLock(20, TimeUnit.MILLISECONDS)));
    assertThat(resultOf(gaveUp.promise())).isTrue();
  }

  @LoopTest
  void joiningTheLoopsOwnPromiseAwaitsIt(EventLoop loop) {
    CompletableFuture<String> never = new Deferred<String>(loop).promise().toCompletableFuture();
    Promise<String> joined =
        loop.async(
            () -> {
              assertThatThrownBy(() -> never.get(1, TimeUnit.MILLISECONDS))
                  .isInstanceOf(TimeoutException.class);
              return pause(loop).toCompletableFuture().thenApply(_ -> "joined").join();
            });
    assertThat(resultOf(joined)).isEqualTo("joined");
    loop.setImmediate(never::join);
    assertThatThrownBy(loop::run).hasMessageContaining("only the loop can complete this future");
  }

  @LoopTest(simulated = false)
  void theThreadThatMadeTheLoopMayJoinWhileAnotherRunsIt(EventLoop loop) throws Exception {
    CompletableFuture<String> result = pause(loop).then(_ -> "done").toCompletableFuture();
    Thread maker = Thread.currentThread();
    Thread runner =
        Thread.ofPlatform()
            .start(
                () -> {
                  while (maker.getState() != Thread.State.WAITING) {
                    Thread.onSpinWait();
                  }
                  loop.run();
                });
    assertThat(result.join()).isEqualTo("done");
    runner.join();
  }

  @LoopTest
  void twoFunctionsThatWaitForEachOthersLocksAreReported(EventLoop loop) {
    List<Lock> locks = List.of(new ReentrantLock(), new ReentrantLock());
    for (List<Lock> order : List.of(locks, locks.reversed())) {
      loop.async(
          () ->
              holding(
                  order.getFirst(),
                  () -> {
                    pause(loop).await();
                    holding(order.getLast(), () -> log.add("never"));
                  }));
    }
    loop.onUncaughtException(deadlock -> log.add(deadlock.getMessage()));
    if (loop.backend() == BackendKind.SIM) {
      assertThatThrownBy(loop::run).hasMessageContaining("an async function still waits");
    } else {
      loop.run();
    }
    assertThat(log).hasSize(2).allMatch(account -> account.startsWith("Deadlock"));
  }

  private void takeTurns(EventLoop loop, int functions, Consumer<Runnable> guarded) {
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < functions; i++) {
      expected.addAll(List.of("in", "out"));
      loop.async(
          () ->
              guarded.accept(
                  () -> {
                    log.add("in");
                    pause(loop).await();
                    log.add("out");
                  }));
    }
    loop.run();
    assertThat(log).isEqualTo(expected);
  }

  private boolean logInside(String line) {
    synchronized (monitor) {
      return log.add(line);
    }
  }

  private static void holding(Lock lock, Runnable section) {
    lock.lock();
    try {
      section.run();
    } finally {
      lock.unlock();
    }
  }

  private static Promise<Void> pause(EventLoop loop) {
    return loop.delay(Duration.ofMillis(1));
  }
}
