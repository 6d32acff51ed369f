package dev.gyre.loop;

import java.util.Arrays;

/**
 * Where a rejection was awaited. The reason's own trace ends at a pool thread or at the start of
 * another async function; these, as its suppressed exceptions, are the callers that it lacks.
 */
final class AwaitSite extends Exception {
  private static final long serialVersionUID = 1;

  /** One rejected promise may be awaited for ever more. */
  private static final int MAX_SITES = 16;

  private AwaitSite() {
    super("awaited here");
    setStackTrace(
        Arrays.stream(getStackTrace())
            .dropWhile(frame -> isIn(frame, AwaitSite.class) || isIn(frame, Promise.class))
            .takeWhile(frame -> !isIn(frame, EventLoop.class) && !isIn(frame, Coroutine.class))
            .toArray(StackTraceElement[]::new));
  }

  static Throwable addTo(Throwable reason) {
    if (reason.getSuppressed().length < MAX_SITES) {
      reason.addSuppressed(new AwaitSite());
    }
    return reason;
  }

  private static boolean isIn(StackTraceElement frame, Class<?> type) {
    return frame.getClassName().equals(type.getName());
  }
}
