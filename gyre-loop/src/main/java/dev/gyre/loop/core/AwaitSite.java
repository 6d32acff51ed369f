package dev.gyre.loop.core;

import java.util.Arrays;
import java.util.Set;

/**
 * Where a rejection was awaited. The reason's own trace ends at a pool thread or at the start of
 * another async function; these, as its suppressed exceptions, are the callers that it lacks.
 */
public final class AwaitSite extends Exception {
  private static final long serialVersionUID = 1;

  /** One rejected promise may be awaited for ever more. */
  private static final int MAX_SITES = 16;

  private static final Set<String> BELOW_FUNCTIONS =
      Set.of("dev.gyre.loop.EventLoop", "dev.gyre.loop.AsyncFunction");

  private AwaitSite(Class<?> awaiter) {
    super("awaited here");
    setStackTrace(
        Arrays.stream(getStackTrace())
            .dropWhile(frame -> !isIn(frame, awaiter))
            .dropWhile(frame -> isIn(frame, awaiter))
            .takeWhile(frame -> !BELOW_FUNCTIONS.contains(frame.getClassName()))
            .toArray(StackTraceElement[]::new));
  }

  /** {@code awaiter} is the class whose method the program called. */
  public static Throwable addTo(Throwable reason, Class<?> awaiter) {
    if (reason.getSuppressed().length < MAX_SITES) {
      reason.addSuppressed(new AwaitSite(awaiter));
    }
    return reason;
  }

  private static boolean isIn(StackTraceElement frame, Class<?> type) {
    return frame.getClassName().equals(type.getName());
  }
}
