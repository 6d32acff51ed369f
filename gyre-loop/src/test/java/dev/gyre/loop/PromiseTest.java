package dev.gyre.loop;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;

class PromiseTest {
  private static final Duration NEVER = Duration.ofDays(1);

  private final List<Object> log = new ArrayList<>();
  private final RuntimeException failure = new IllegalStateException("failure");

  @LoopTest
  void theFirstSettlementWins(EventLoop loop) {
    Deferred<String> leader = new Deferred<>(loop);
    Deferred<String> deferred = new Deferred<>(loop);
    deferred.follow(leader.promise());
    deferred.resolve("late");
    deferred.reject(failure);
    leader.resolve("first");
    assertThat(resultOf(deferred.promise())).isEqualTo("first");
  }

  @LoopTest
  void aLongChainNeedsNoStack(EventLoop loop) {
    Deferred<Integer> root = new Deferred<>(loop);
    root.onCancel(() -> log.add("stopped"));
    Promise<Integer> chain = root.promise();
    for (int i = 0; i < 100_000; i++) {
      chain = chain.then(count -> count + 1);
    }
    assertThat(chain.cancel()).isTrue();
    assertThat(reasonOf(chain)).isInstanceOf(CancellationException.class);
    assertThat(log).containsExactly("stopped");
  }

  @LoopTest
  void aPromiseCannotWaitForItselfOrForAnotherLoop(EventLoop loop) {
    AtomicReference<Promise<Integer>> self = new AtomicReference<>();
    self.set(Promise.resolve(loop, 1).thenCompose(_ -> self.get()));
    assertThat(reasonOf(self.get())).hasMessageContaining("itself");
    try (EventLoop other = EventLoop.create()) {
      assertThatThrownBy(() -> Promise.all(loop, List.of(Promise.resolve(other, 1))))
          .hasMessageContaining("another event loop");
    }
  }

  @LoopTest
  void onlyARejectionThatOutlastsTheDrainIsUnhandled(EventLoop loop) {
    loop.onUnhandledRejection(log::add);
    Promise<Object> inTime = Promise.reject(loop, new IOException());
    loop.queueMicrotask(() -> loop.nextTick(() -> inTime.recover(_ -> 0)));
    Promise<Object> tooLate = Promise.reject(loop, failure);
    loop.setImmediate(() -> tooLate.recover(_ -> 0));
    loop.run();
    assertThat(log).containsExactly(failure);
  }

  @LoopTest
  void anUnhandledRejectionEndsTheRunByDefault(EventLoop loop) {
    Promise.reject(loop, failure).then(value -> value);
    assertThatThrownBy(loop::run).isInstanceOf(UnhandledRejectionException.class).hasCause(failure);
  }

  @LoopTest
  void allKeepsTheOrderGivenAndNulls(EventLoop loop) {
    Deferred<String> last = new Deferred<>(loop);
    loop.setImmediate(() -> last.resolve("a"));
    List<Promise<String>> inputs = List.of(last.promise(), Promise.resolve(loop, null));
    assertThat(resultOf(Promise.all(loop, inputs))).containsExactly("a", null);
  }

  @LoopTest
  void allSettledAndAnyReportEveryReason(EventLoop loop) {
    IOException second = new IOException();
    Promise<Integer> bad = Promise.reject(loop, failure);
    assertThat(resultOf(Promise.allSettled(loop, List.of(bad, Promise.resolve(loop, 1)))))
        .containsExactly(new Settled.Rejected<>(failure), new Settled.Fulfilled<>(1));
    assertThat(reasonOf(Promise.any(loop, List.of(bad, Promise.<Integer>reject(loop, second)))))
        .isInstanceOfSatisfying(
            AggregateException.class,
            all -> assertThat(all.reasons()).containsExactly(failure, second));
  }

  @LoopTest
  void cancellingStopsTheWorkAndIsNotUnhandled(EventLoop loop) {
    Promise<?> waiting = loop.delay(NEVER).andFinally(() -> log.add("finally"));
    assertThat(waiting.cancel()).isTrue();
    assertThat(waiting.cancel()).isFalse();
    loop.run();
    assertThat(log).containsExactly("finally");
    assertThat(reasonOf(waiting)).isInstanceOf(CancellationException.class);
  }

  @LoopTest
  void workThatIsSharedOrCannotStopIsNotCancelled(EventLoop loop) {
    Promise<Void> shared = loop.delay(Duration.ZERO);
    Promise<String> one = shared.then(_ -> "one");
    Promise<String> two = shared.then(_ -> "two");
    assertThat(one.cancel()).isFalse();
    assertThat(new Deferred<>(loop).promise().cancel()).isFalse();
    assertThat(resultOf(Promise.all(loop, List.of(one, two)))).containsExactly("one", "two");
  }

  @LoopTest
  void cancellingACombinatorSparesSharedInputs(EventLoop loop) {
    Promise<Void> own = loop.delay(NEVER);
    Promise<Void> shared = loop.delay(Duration.ZERO);
    Promise<String> other = shared.then(_ -> "spared");
    assertThat(Promise.race(loop, List.of(own, shared)).cancel()).isTrue();
    assertThat(resultOf(other)).isEqualTo("spared");
    assertThat(reasonOf(own)).isInstanceOf(CancellationException.class);
  }

  @LoopTest
  void aTimeoutCancelsTheWorkAndTheWorkClearsTheTimeout(EventLoop loop) {
    Promise<Void> slow = loop.delay(NEVER);
    assertThat(reasonOf(slow.timeout(Duration.ofMillis(1)))).isInstanceOf(TimeoutException.class);
    assertThat(reasonOf(slow)).isInstanceOf(CancellationException.class);
    assertThat(resultOf(Promise.resolve(loop, 1).timeout(NEVER))).isEqualTo(1);
    assertThat(reasonOf(Promise.reject(loop, failure).timeout(NEVER))).isSameAs(failure);
  }

  @LoopTest(simulated = false)
  void aStageKeepsTheLoopAliveUntilAnotherThreadCompletesIt(EventLoop loop) {
    CompletableFuture<String> stage = new CompletableFuture<>();
    Promise<String> promise = Promise.from(loop, stage);
    assertThat(loop.runNoWait()).isTrue();
    Thread.ofPlatform().start(() -> stage.complete("done"));
    assertThat(resultOf(promise)).isEqualTo("done");
    assertThat(
            reasonOf(Promise.from(loop, CompletableFuture.failedFuture(failure).thenRun(() -> {}))))
        .isSameAs(failure);
  }

  @LoopTest
  void cancellingCrossesToAndFromFutures(EventLoop loop) {
    CompletableFuture<String> stage = new CompletableFuture<>();
    assertThat(Promise.from(loop, stage).cancel()).isTrue();
    assertThat(stage).isCancelled();
    assertThat(Promise.from(loop, new CompletableFuture<>().minimalCompletionStage()).cancel())
        .isTrue();

    Promise<Void> waiting = loop.delay(NEVER);
    waiting.toCompletableFuture().cancel(false);
    loop.run();
    assertThat(reasonOf(waiting)).isInstanceOf(CancellationException.class);
  }

  @LoopTest
  void noFutureOutwaitsTheLoop(EventLoop loop) {
    CompletableFuture<Integer> done = Promise.resolve(loop, 1).toCompletableFuture();
    CompletableFuture<Void> never = loop.delay(NEVER).toCompletableFuture();
    Promise.from(loop, new CompletableFuture<>()).recover(log::add);
    loop.close();
    assertThat(done).isCompletedWithValue(1);
    assertThat(never).isCancelled();
    assertThat(log).singleElement().isInstanceOf(CancellationException.class);
  }
}
