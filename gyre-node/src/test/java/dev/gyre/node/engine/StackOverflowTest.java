package dev.gyre.node.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.locale.Region;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StackOverflowTest {
  /** Far more than the JVM has left when it overflows by itself. */
  private static final int FRAMES_TO_SPARE = 500;

  @Test
  void leavesAHandlerRoomToInitialiseClasses() {
    try (JsRealm realm =
        JsEngine.newSoleRealm(
            Region.of(Map.of()),
            failure -> {
              throw failure;
            },
            null)) {
      NativeFunction work = _ -> descend(FRAMES_TO_SPARE);
      JsValue attempts =
          realm.compileFunction(
              """
              let attempts = 0;
              function dive() { try { return dive(); } catch { attempts++; return work(); } }
              dive();
              return attempts;
              """,
              "dive.js",
              List.of("work"));

      assertThat(attempts.call(work).asInt()).isOne();
    }
  }

  private static int descend(int frames) {
    return frames == 0 ? 0 : 1 + descend(frames - 1);
  }
}
