package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class EventEmitterTest {
  private static final Event<String> LINE = new Event<>("line");

  private final List<String> log = new ArrayList<>();
  private final EventEmitter emitter = new EventEmitter();

  @Test
  void listenersRunInOrderAndOffRemovesTheLatest() {
    Consumer<String> twice = log::add;
    emitter.on(LINE, twice).on(LINE, _ -> log.add("between")).on(LINE, twice).off(LINE, twice);
    assertThat(emitter.emit(LINE, "a")).isTrue();
    assertThat(emitter.emit(new Event<>("line"), "namesake")).isFalse();
    assertThat(log).containsExactly("a", "between");
  }

  @Test
  void changesDuringAnEmitAffectOnlyLaterOnes() {
    emitter.on(LINE, _ -> emitter.removeAllListeners(LINE).on(LINE, _ -> log.add("new")));
    emitter.on(LINE, _ -> log.add("old"));
    emitter.emit(LINE, "");
    emitter.emit(LINE, "");
    assertThat(log).containsExactly("old", "new");
  }

  @Test
  void onceRunsOnceEvenInANestedEmit() {
    emitter.once(LINE, _ -> emitter.emit(LINE, "inner")).once(LINE, log::add);
    emitter.emit(LINE, "outer");
    assertThat(log).containsExactly("inner");
    assertThat(emitter.listenerCount(LINE)).isZero();
  }

  @Test
  void anErrorWithNoListenerIsThrown() {
    RuntimeException error = new IllegalStateException("lost");
    assertThatThrownBy(() -> emitter.emit(Event.ERROR, error)).isSameAs(error);
    emitter.on(Event.ERROR, heard -> log.add(heard.getMessage())).emit(Event.ERROR, error);
    assertThat(log).containsExactly("lost");
  }
}
