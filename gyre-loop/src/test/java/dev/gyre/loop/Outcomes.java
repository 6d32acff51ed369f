package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;

/** Runs a loop to its end, and gives what became of a promise. */
public final class Outcomes {
  private Outcomes() {}

  public static <T> T resultOf(Promise<T> promise) {
    finish(promise);
    if (promise.isRejected()) {
      throw new AssertionError("Expected a value", promise.reason());
    }
    return promise.value();
  }

  public static Throwable reasonOf(Promise<?> promise) {
    finish(promise);
    assertThat(promise.isRejected()).as("%s is rejected", promise).isTrue();
    return promise.reason();
  }

  private static void finish(Promise<?> promise) {
    promise.observe(_ -> {}, _ -> {});
    promise.loop.run();
    assertThat(promise.isPending()).as("still pending").isFalse();
  }
}
