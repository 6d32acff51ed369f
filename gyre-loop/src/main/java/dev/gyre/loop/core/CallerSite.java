package dev.gyre.loop.core;

import dev.gyre.loop.observe.Site;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the line of the user's Java that is running. */
final class CallerSite {
  private static final Set<String> BELOW_CALLBACKS =
      Set.of(Phases.class.getName(), Shutdown.class.getName());

  private CallerSite() {}

  /**
   * The innermost such frame in the running callback. Below the loop is whoever ran it. Below a
   * guest's engine are many frames, and only the loop again.
   */
  static @Nullable Site find(Predicate<String> isEngine) {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .takeWhile(
                        frame ->
                            !BELOW_CALLBACKS.contains(frame.getClassName())
                                && !isEngine.test(frame.getClassName()))
                    .filter(frame -> !Site.isPlatform(frame.getClassName()))
                    .findFirst())
        .map(frame -> Site.of(frame.toStackTraceElement(), isEngine))
        .orElse(null);
  }
}
