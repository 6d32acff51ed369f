package dev.gyre.node.engine;

import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.js.runtime.JSRealm;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Has the thread that runs a realm's JavaScript do something, such as throw, at its next safepoint.
 */
final class StopRequest extends ThreadLocalAction {
  private static final String PATTERN_MATCHER = "com.oracle.truffle.regex.tregex.nodes.";

  private final Thread runner;
  private final Runnable action;

  // Guarded by this.
  private @Nullable Future<Void> visit;
  private boolean hasArrived;
  private boolean hasInterrupted;

  private StopRequest(Thread runner, Runnable action) {
    super(/* hasSideEffects= */ true, /* synchronous= */ false);
    this.runner = runner;
    this.action = action;
  }

  /** From any thread. The action runs only if JavaScript is running. */
  static StopRequest submit(JSRealm realm, Thread runner, Runnable action) {
    StopRequest request = new StopRequest(runner, action);
    try {
      Future<Void> visit = realm.getEnv().submitThreadLocal(null, request);
      synchronized (request) {
        request.visit = visit;
      }
    } catch (IllegalStateException _) {
      // The realm has closed.
    }
    return request;
  }

  synchronized boolean isWaiting() {
    return !hasArrived && visit != null && !visit.isDone();
  }

  /**
   * Until it is compiled, a regular expression reaches no safepoint, however long it backtracks.
   */
  boolean isHeldUpByPattern() {
    for (StackTraceElement frame : runner.getStackTrace()) {
      if (frame.getClassName().startsWith("com.oracle.truffle.js.")) {
        return false;
      }
      if (frame.getClassName().startsWith(PATTERN_MATCHER)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Makes the match fail, which cannot be undone. If the match ends by itself first, the safepoint
   * comes as it returns, so the interrupt cannot reach a channel and close it.
   */
  synchronized void abandonPattern() {
    if (isWaiting()) {
      hasInterrupted = true;
      runner.interrupt();
    }
  }

  @Override
  protected void perform(Access access) {
    synchronized (this) {
      hasArrived = true;
      if (hasInterrupted) {
        var _ = Thread.interrupted();
      }
    }
    action.run();
  }
}
