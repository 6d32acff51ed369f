package dev.gyre.node.engine;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Measures a realm while its JavaScript runs: at once, or else as its next callback begins. What a
 * timer or a socket's listener keeps is found only from there.
 */
public final class FootprintProbe {
  private record Request(long enough, Consumer<Footprint> receiver) {}

  private final JsRealm realm;
  private final Thread runner = Thread.currentThread();
  private final AtomicReference<@Nullable Request> waiting = new AtomicReference<>();
  private @Nullable StopRequest visit;

  /** Create it on the thread that runs the realm. */
  public FootprintProbe(JsRealm realm) {
    this.realm = realm;
    realm.beforeEachCall(this::answer);
  }

  /**
   * From any thread; it replaces a request that still waits. {@code receiver} runs on the realm's
   * thread, and may throw {@link Unwind}.
   */
  public synchronized void measure(long enough, Consumer<Footprint> receiver) {
    waiting.set(new Request(enough, receiver));
    if (visit == null || !visit.isWaiting()) {
      visit = StopRequest.submit(realm.raw(), runner, () -> answer(null));
    }
  }

  private void answer(@Nullable Object callback) {
    Request request = waiting.get() == null ? null : waiting.getAndSet(null);
    if (request != null) {
      request.receiver.accept(Footprint.of(realm.raw(), callback, request.enough));
    }
  }
}
