package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContextCarrierTest {
  private final ThreadLocal<String> user = new ThreadLocal<>();
  private final ThreadLocal<String> span = new ThreadLocal<>();
  private final List<String> seen = Collections.synchronizedList(new ArrayList<>());

  @Test
  void contextFollowsEveryWayOfRunningLater() {
    try (var loop =
        EventLoop.builder()
            .carry(ContextCarrier.of(user::get, user::set))
            .carry(ContextCarrier.of(span::get, span::set))
            .build()) {
      for (String name : List.of("a", "b")) {
        user.set(name);
        span.set("1");
        loop.nextTick(() -> see("tick"));
        loop.setTimeout(() -> see("timer"), 1);
        loop.queueWork(() -> see("pool")).then(_ -> see("handler"));
        loop.async(
            () -> {
              span.set("2");
              loop.queueWork(() -> see("awaited")).await();
              see("function");
            });
      }
      user.remove();
      loop.setImmediate(() -> see("none"));
      span.set("own");
      loop.run();
    }
    assertThat(seen)
        .containsExactlyInAnyOrder(
            "tick a1",
            "timer a1",
            "pool a1",
            "handler a1",
            "awaited a2",
            "function a2",
            "tick b1",
            "timer b1",
            "pool b1",
            "handler b1",
            "awaited b2",
            "function b2",
            "none null1");
    assertThat(user.get() + span.get()).isEqualTo("nullown");
  }

  private boolean see(String where) {
    return seen.add(where + " " + user.get() + span.get());
  }
}
