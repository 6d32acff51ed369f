package dev.gyre.loop;

import static dev.gyre.loop.Outcomes.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** How async functions relate to the threads around them. */
class AsyncThreadsTest {
  private static EventLoop loopOfTheInitializer;

  @LoopTest
  void threadLocalsAndScopedValuesSurviveAnAwait(EventLoop loop) {
    ThreadLocal<String> local = new ThreadLocal<>();
    ScopedValue<String> scoped = ScopedValue.newInstance();
    Function<String, Promise<String>> keeping =
        name ->
            loop.async(
                () -> {
                  local.set(name);
                  return ScopedValue.where(scoped, name)
                      .call(
                          () -> {
                            loop.delay(Duration.ofMillis(1)).await();
                            return local.get() + scoped.get();
                          });
                });
    assertThat(resultOf(Promise.all(loop, List.of(keeping.apply("a"), keeping.apply("b")))))
        .containsExactly("aa", "bb");
    assertThat(local.get()).isNull();
  }

  @LoopTest
  void functionsStartOneAnotherToAnyDepth(EventLoop loop) {
    assertThat(resultOf(depth(loop, 20_000))).isEqualTo(20_000);
  }

  @LoopTest
  void aVirtualThreadThatAFunctionStartsIsNotTheLoops(EventLoop loop) {
    Promise<Boolean> ranMeanwhile =
        loop.async(
            () -> {
              var ran = new AtomicBoolean();
              Thread.startVirtualThread(() -> ran.set(true)).join();
              return ran.get();
            });
    assertThat(resultOf(ranMeanwhile)).isTrue();
  }

  @LoopTest
  void interruptsStayWithTheirThread(EventLoop loop) {
    Thread own = Thread.currentThread();
    loop.async(() -> Thread.currentThread().interrupt());
    assertThat(Thread.interrupted()).isFalse();
    loop.async(own::interrupt);
    assertThat(resultOf(loop.async(Thread::interrupted))).isFalse();
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aLoopOnAVirtualThreadHandsItsFunctionsOver() throws Exception {
    var outcome =
        new FutureTask<>(
            () -> {
              try (var loop = EventLoop.create()) {
                return List.of(loop.runsAsyncOnItsThread(), resultOf(depth(loop, 3)));
              }
            });
    Thread.startVirtualThread(outcome);
    assertThat(outcome.get()).isEqualTo(List.of(false, 3));
  }

  @Test
  void aStaticInitializerCanStartAFunctionButNotAwait() {
    try (var loop = EventLoop.create()) {
      assertThat(loop.runsAsyncOnItsThread()).isTrue();
      loopOfTheInitializer = loop;
      assertThat(resultOf(loop.async(() -> Initialized.STARTED.await()))).isEqualTo(2);
      assertThat(Initialized.REFUSAL).contains("static initializer");
    }
  }

  private static final class Initialized {
    static final Promise<Integer> STARTED = depth(loopOfTheInitializer, 2);
    static final String REFUSAL = catchThrowable(STARTED::await).getMessage();
  }

  private static Promise<Integer> depth(EventLoop loop, int left) {
    return loop.async(() -> left == 0 ? 0 : 1 + depth(loop, left - 1).await());
  }
}
