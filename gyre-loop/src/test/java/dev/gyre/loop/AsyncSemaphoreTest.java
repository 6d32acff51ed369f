package dev.gyre.loop;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

class AsyncSemaphoreTest {
  @LoopTest
  void letsCallersInByTurnsAndInOrder(EventLoop loop) {
    var lock = new AsyncSemaphore(loop, 1);
    List<String> log = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      loop.async(
          () -> {
            try (var _ = lock.acquire().await()) {
              log.add(name);
              loop.delay(Duration.ofMillis(1)).await();
              log.add(name);
            }
          });
    }
    loop.run();
    assertThat(log).containsExactly("a", "a", "b", "b", "c", "c");
    assertThat(lock.availablePermits()).isOne();
  }

  @LoopTest
  void aCallerThatIsRefusedOrGivesUpTakesNoPermit(EventLoop loop) {
    var lock = new AsyncSemaphore(loop, 1, 1);
    AsyncSemaphore.Permit held = resultOf(lock.acquire());
    Promise<?> impatient = lock.acquire().timeout(Duration.ofMillis(1)).recover(_ -> null);
    assertThat(reasonOf(lock.acquire())).hasMessageContaining("EAGAIN");
    assertThat(resultOf(impatient)).isNull();
    held.close();
    held.close();
    assertThat(lock.availablePermits()).isOne();
  }
}
