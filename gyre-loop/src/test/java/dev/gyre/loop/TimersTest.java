package dev.gyre.loop;

import static dev.gyre.loop.Outcomes.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

class TimersTest {
  private final List<String> log = new ArrayList<>();

  @LoopTest
  void noTimerFiresEarly(EventLoop loop) {
    Random random = new Random(1);
    List<Long> lateness = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      Duration delay = Duration.ofNanos(random.nextInt(20_000_000));
      long due = loop.core.backend.nanoTime() + delay.toNanos();
      loop.setTimeout(() -> lateness.add(loop.core.backend.nanoTime() - due), delay);
    }
    loop.run();
    assertThat(lateness).hasSize(200).allMatch(nanos -> nanos >= 0);
  }

  @LoopTest
  void anIntervalFollowsATimeoutOfTheSameDelayThatItsCallbackSet(EventLoop loop) {
    Timeout[] interval = new Timeout[1];
    interval[0] =
        loop.setInterval(
            () -> {
              log.add("interval");
              if (log.size() == 1) {
                loop.setTimeout(() -> log.add("timeout"), 5);
              } else {
                interval[0].clear();
              }
            },
            5);
    loop.run();
    assertThat(log).containsExactly("interval", "timeout", "interval");
  }

  @LoopTest
  void aHugeDelayDoesNotOverflow(EventLoop loop) {
    try (Timer timer = loop.timer(() -> log.add("fired"))) {
      timer.start(Duration.ofSeconds(Long.MAX_VALUE));
      loop.setTimeout(loop::stop, 5);
      loop.run();
      assertThat(log).isEmpty();
      assertThat(timer.dueIn().orElseThrow()).isGreaterThan(Duration.ofDays(100 * 365));
    }
  }

  @LoopTest
  void aTimerThatRearmsItselfAtOnceStarvesNothing(EventLoop loop) {
    Timer[] timer = {null};
    timer[0] = loop.timer(() -> timer[0].start(Duration.ZERO)).start(Duration.ZERO);
    assertThat(resultOf(loop.queueWork(() -> "served").andFinally(timer[0]::close)))
        .isEqualTo("served");
  }

  @LoopTest
  void anIntervalRepeatsUntilItClearsItself(EventLoop loop) {
    Timeout[] interval = {null};
    interval[0] =
        loop.setInterval(
            () -> {
              log.add("tick");
              if (log.size() == 3) {
                interval[0].clear();
              }
            },
            1);
    loop.run();
    assertThat(log).hasSize(3);
  }

  @LoopTest
  void refreshRevivesAFiredTimeoutButNotAClearedOne(EventLoop loop) {
    Timeout timeout = loop.setTimeout(() -> log.add("fired"), 1);
    loop.run();
    timeout.refresh();
    loop.run();
    timeout.clear();
    timeout.refresh();
    assertThat(loop.isAlive()).isFalse();
    assertThat(log).hasSize(2);
  }

  @LoopTest
  void onlyAnArmedAndReferencedTimerKeepsTheLoopAlive(EventLoop loop) {
    Timeout timeout = loop.setTimeout(() -> {}, 60_000).unref().unref();
    assertThat(loop.isAlive()).isFalse();
    timeout.ref().ref();
    assertThat(loop.isAlive()).isTrue();
    timeout.clear();
    assertThat(loop.isAlive()).isFalse();
    try (Timer timer = loop.timer(() -> {}).start(Duration.ofDays(1))) {
      assertThat(loop.isAlive()).isTrue();
      timer.stop();
      assertThat(loop.isAlive()).isFalse();
      assertThat(timer.dueIn()).isEmpty();
    }
  }
}
