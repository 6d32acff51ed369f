package dev.gyre.loop.internal;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.FileCalls;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives loops a back end from another module. */
public interface Simulator {
  /** A builder whose loops run on {@code simulator}. */
  static EventLoop.Builder builderOn(Simulator simulator) {
    var _ = EventLoop.builder(); // Initialising the class installs the access.
    return requireNonNull(Access.builderOn).apply(simulator);
  }

  Backend open(int poolSize, Supplier<FileCalls> realFiles);

  /** The loop on the back end that {@link #open} has just returned. */
  void adopt(EventLoop loop, Stepping stepping);

  /** What it takes to run a loop one iteration at a time, and to do its waiting for it. */
  interface Stepping {
    /** Whether it is neither running nor closed. */
    boolean isAtRest();

    boolean isAlive();

    boolean isStopping();

    /** How long its next poll would wait; for ever if it has nothing at all to do. */
    long timeoutNanos();
  }

  /** How EventLoop hands out such builders without a public method. */
  final class Access {
    private static @Nullable Function<Simulator, EventLoop.Builder> builderOn;

    private Access() {}

    public static void install(Function<Simulator, EventLoop.Builder> factory) {
      builderOn = factory;
    }
  }
}
