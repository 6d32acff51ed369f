package dev.gyre.node.engine;

import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.js.runtime.JSRealm;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Stops a realm's JavaScript from another thread. The realm stays usable. */
public final class Interrupter {
  private final JSRealm realm;
  private @Nullable Future<Void> request;

  public Interrupter(JsRealm realm) {
    this.realm = realm.raw();
  }

  /**
   * If JavaScript is running, asks {@code shouldStop} on its thread at the next safepoint, and if
   * that is true throws {@link Unwind} there. It does nothing while an earlier request waits.
   */
  public synchronized void interruptIf(BooleanSupplier shouldStop) {
    if (request != null && !request.isDone()) {
      return;
    }
    ThreadLocalAction stop =
        new ThreadLocalAction(/* hasSideEffects= */ true, /* synchronous= */ false) {
          @Override
          protected void perform(Access access) {
            if (shouldStop.getAsBoolean()) {
              throw new Unwind();
            }
          }
        };
    try {
      request = realm.getEnv().submitThreadLocal(null, stop);
    } catch (IllegalStateException _) {
      // The realm has closed.
    }
  }
}
