package dev.gyre.node.engine;

import com.oracle.truffle.js.runtime.JSRealm;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Stops a realm's JavaScript from another thread. The realm stays usable. */
public final class Interrupter {
  private final JSRealm realm;
  private final Thread runner = Thread.currentThread();
  private @Nullable StopRequest request;

  /** Create it on the thread that runs the realm. */
  public Interrupter(JsRealm realm) {
    this.realm = realm.raw();
  }

  /**
   * If JavaScript is running, asks {@code shouldStop} on its thread at the next safepoint, and if
   * that is true throws {@link Unwind} there. Call it again until the JavaScript has stopped: if a
   * regular expression holds up an earlier request, {@code shouldStop} is asked on this thread.
   */
  public synchronized void interruptIf(BooleanSupplier shouldStop) {
    if (request == null || !request.isWaiting()) {
      request =
          StopRequest.submit(
              realm,
              runner,
              () -> {
                if (shouldStop.getAsBoolean()) {
                  throw new Unwind();
                }
              });
    } else if (request.isHeldUpByPattern() && shouldStop.getAsBoolean()) {
      request.abandonPattern();
    }
  }
}
