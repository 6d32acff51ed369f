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
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

class AsyncTest {
  private final List<Object> log = new ArrayList<>();

  @LoopTest
  void aFunctionRunsAtOnceUpToItsFirstAwait(EventLoop loop) {
    Promise<Integer> sum =
        loop.async(
            () -> {
              log.add("started");
              int first = loop.queueWork(() -> 1).await();
              log.add("resumed");
              return first + loop.queueWork(() -> 2).await();
            });
    log.add("returned");
    assertThat(resultOf(sum)).isEqualTo(3);
    assertThat(log).containsExactly("started", "returned", "resumed");
  }

  @LoopTest
  void awaitThrowsTheReasonAndSaysWhere(EventLoop loop) {
    RuntimeException unchecked = new IllegalStateException();
    assertThat(reasonOf(loop.async(() -> Promise.reject(loop, unchecked).await())))
        .isSameAs(unchecked);
    assertThat(unchecked.getSuppressed()[0].getStackTrace()[0].getClassName())
        .isEqualTo(AsyncTest.class.getName());

    IOException checked = new IOException();
    assertThat(reasonOf(loop.async(() -> Promise.reject(loop, checked).await())))
        .isInstanceOf(CompletionException.class)
        .hasCause(checked);
  }

  @LoopTest
  void awaitCheckedThrowsACheckedReasonAsItIs(EventLoop loop) {
    Promise<String> caught =
        loop.async(
            () -> {
              try {
                loop.async(
                        () -> loop.delay(Duration.ofDays(1)).timeout(Duration.ofMillis(1)).await())
                    .awaitChecked();
                return "nothing";
              } catch (TimeoutException _) {
                return "timeout";
              }
            });
    assertThat(resultOf(caught)).isEqualTo("timeout");
  }

  @LoopTest
  void awaitIsRefusedOutsideAFunction(EventLoop loop) {
    assertThatThrownBy(Promise.resolve(loop, 1)::await).hasMessageContaining("loop.async");
  }

  @LoopTest
  void functionsNeverRunAtTheSameTime(EventLoop loop) {
    int[] unguarded = {0};
    for (int function = 0; function < 100; function++) {
      loop.async(
          () -> {
            for (int step = 0; step < 20; step++) {
              Promise.resolve(loop, 0).await();
              int before = unguarded[0];
              LockSupport.parkNanos(1); // Gives up the carrier, but not the loop.
              unguarded[0] = before + 1;
            }
          });
    }
    loop.run();
    assertThat(unguarded[0]).isEqualTo(2000);
  }

  @LoopTest
  void cancellingAFunctionCancelsWhatItAwaits(EventLoop loop) {
    Promise<Void> outer = loop.async(() -> waitThenLog(loop, "finally"));
    assertThat(outer.cancel()).isTrue();
    loop.run();
    assertThat(log).containsExactly("finally");
    assertThat(reasonOf(outer)).isInstanceOf(CancellationException.class);
  }

  @LoopTest
  void closingTheLoopUnwindsTheNewestFunctionFirst(EventLoop loop) {
    loop.async(() -> waitThenLog(loop, "older"));
    loop.async(() -> waitThenLog(loop, "newer"));
    loop.close();
    assertThat(log).containsExactly("newer", "older");
  }

  private void waitThenLog(EventLoop loop, String line) {
    try {
      loop.delay(Duration.ofDays(1)).await();
    } finally {
      log.add(line);
    }
  }
}
