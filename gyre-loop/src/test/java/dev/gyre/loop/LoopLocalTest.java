package dev.gyre.loop;

import static dev.gyre.loop.Outcomes.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

class LoopLocalTest {
  private final Map<String, String> seen = new HashMap<>();

  @LoopTest
  void aValueFollowsEveryKindOfCallback(EventLoop loop) {
    LoopLocal<String> id = new LoopLocal<>(loop);
    for (String request : List.of("a", "b")) {
      Function<String, Runnable> note =
          kind -> () -> seen.put(request + kind, id.get().orElse("none"));
      id.run(
          request,
          () -> {
            loop.nextTick(note.apply("tick"));
            loop.queueMicrotask(note.apply("job"));
            loop.setImmediate(note.apply("immediate"));
            loop.setTimeout(note.apply("timeout"), 1);
            loop.execute(note.apply("task"));
            loop.queueWork(() -> 1).andFinally(note.apply("handler"));
            loop.async(
                () -> {
                  loop.delay(Duration.ZERO).await();
                  note.apply("await").run();
                });
          });
    }
    loop.run();
    assertThat(seen).hasSize(14).allSatisfy((key, value) -> assertThat(key).startsWith(value));
  }

  @LoopTest
  void aValueDoesNotLeakOutOfASuspendedFunction(EventLoop loop) {
    LoopLocal<String> id = new LoopLocal<>(loop);
    Promise<String> inside =
        loop.async(
            () ->
                id.call(
                    "inside",
                    () -> {
                      loop.delay(Duration.ZERO).await();
                      return id.get().orElseThrow();
                    }));
    assertThat(id.get()).isEmpty();
    Promise<Optional<String>> after = inside.then(_ -> id.get());
    assertThat(resultOf(inside)).isEqualTo("inside");
    assertThat(resultOf(after)).isEmpty();
  }

  @LoopTest
  void anInnerValueHidesOnlyItsOwnLocal(EventLoop loop) {
    LoopLocal<String> id = new LoopLocal<>(loop);
    LoopLocal<String> user = new LoopLocal<>(loop);
    Supplier<String> both = () -> id.get().orElseThrow() + user.get().orElseThrow();
    assertThat(id.call("1", () -> user.call("u", () -> id.call("2", both) + both.get())))
        .isEqualTo("2u1u");
  }
}
