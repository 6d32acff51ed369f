package dev.gyre.node.system;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.access.Simulated;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;

/** The clock, the random numbers and the faults of a simulated run. */
public final class SimulationBinding {
  private SimulationBinding() {}

  public static void install(Exports exports, Host host) {
    Simulated world = requireNonNull(host.hosting.simulated());
    Backend clock = LoopDoor.forHandles(host.loop).backend();
    exports.function("random", _ -> world.random().nextDouble());
    exports.function(
        "epochMillis",
        _ -> {
          long millis = clock.epochMillis();
          long nanos = clock.peekNanoTime();
          return millis - nanos / 1_000_000 + world.shownNanos(nanos) / 1_000_000;
        });
    exports.function(
        "disturb",
        a -> {
          try {
            Runnable undo = world.disturb(a.string(0), a.strings(1));
            return undo == null ? null : new Opaque(undo);
          } catch (IllegalArgumentException refused) {
            throw JsError.rangeError("ERR_INVALID_ARG_VALUE", String.valueOf(refused.getMessage()));
          }
        });
    exports.procedure("undo", a -> a.opaque(0, Runnable.class).run());
  }
}
