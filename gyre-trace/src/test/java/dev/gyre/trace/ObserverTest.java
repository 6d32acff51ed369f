package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Phase;
import java.util.ArrayList;
import java.util.List;

class ObserverTest {
  private static final class Log implements LoopObserver {
    final List<String> events = new ArrayList<>();

    @Override
    public Interest interestIn(CallbackKind kind) {
      return Interest.CAUSE;
    }

    @Override
    public void scheduled(Cause cause) {
      events.add("+" + cause.id());
    }

    @Override
    public void phaseStarted(Phase phase) {
      events.add(phase.name());
    }

    @Override
    public void callbackStarted(CallbackKind kind, Cause cause, Object subject) {
      events.add(kind + "#" + cause.id());
    }
  }

  @LoopTest
  void eachObserverHearsEachRunWithItsCauseUntilDetached(EventLoop loop) {
    Log first = new Log();
    Log second = new Log();
    Inspection inspection = LoopDoor.forObservers(loop);
    inspection.attach(first);
    inspection.attach(second);
    loop.setImmediate(
        () -> {
          loop.queueMicrotask(() -> inspection.detach(second));
          loop.nextTick(() -> loop.keepAlive().close());
        });
    loop.run();
    String shared = "+1 POLL CHECK IMMEDIATE#1 +2 +3 TICK#3 +4 +5 PROMISE_JOB#2";
    assertThat(String.join(" ", second.events)).isEqualTo(shared);
    assertThat(String.join(" ", first.events)).isEqualTo(shared + " CLOSE CLOSE#5");
  }
}
