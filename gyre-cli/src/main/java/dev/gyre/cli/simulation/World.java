package dev.gyre.cli.simulation;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Microtasks;
import dev.gyre.node.access.Simulated;
import dev.gyre.sim.Host;
import dev.gyre.sim.NotSimulatedException;
import dev.gyre.sim.Simulation;
import dev.gyre.sim.door.SimulationDoor;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One simulation, as its program sees it. */
final class World implements Simulated {
  /** Enough to change a time in whole milliseconds, and each field of a time of day. */
  private static final long SKEW_STEP_NANOS = 1_137_413;

  private static final long SKEW_START_NANOS = Duration.parse("P1DT1H1M1S").toNanos();

  /** Reads of the clock that are closer than this are within one callback. */
  private static final long SAME_MOMENT_NANOS = 150;

  private static final AtomicBoolean HAS_WARNED = new AtomicBoolean();

  private final Simulation simulation;
  private final Microtasks microtasks;
  private final boolean skewsClocks;
  private long skew = SKEW_START_NANOS;
  private long lastRead;

  /**
   * With {@code skewsClocks}, the program reads other times, but everything happens as it would.
   */
  World(Simulation simulation, Microtasks microtasks, boolean skewsClocks) {
    this.simulation = simulation;
    this.microtasks = microtasks;
    this.skewsClocks = skewsClocks;
  }

  @Override
  public RandomGenerator random() {
    return simulation.random();
  }

  @Override
  @SuppressWarnings("serial") // It stays within the run.
  public SecureRandom secrets() {
    return new SecureRandom() {
      @Override
      public void nextBytes(byte[] bytes) {
        if (!HAS_WARNED.getAndSet(true)) {
          System.err.println(
              "gyre: in a simulation, crypto's random values follow the seed, and are not secret");
        }
        simulation.random().nextBytes(bytes);
      }
    };
  }

  @Override
  public boolean isRefusal(RuntimeException thrown) {
    return thrown instanceof NotSimulatedException;
  }

  @Override
  public long shownNanos(long nanos) {
    if (!skewsClocks) {
      return nanos;
    }
    skew += nanos - lastRead > SAME_MOMENT_NANOS ? SKEW_STEP_NANOS : 0;
    lastRead = nanos;
    return nanos + skew;
  }

  @Override
  public EventLoop.Builder loopBuilder() {
    return host().loopBuilder().microtasks(microtasks);
  }

  @Override
  public Runnable start(Thread.Builder.OfPlatform thread, Runnable body) {
    return SimulationDoor.startThread(simulation, thread, body);
  }

  @Override
  public void await(BooleanSupplier isOver, long nanos) {
    SimulationDoor.await(simulation, isOver, nanos);
  }

  @Override
  public @Nullable Runnable disturb(String how, List<String> arguments) {
    return Disturbances.apply(host(), how, arguments);
  }

  Host host() {
    return simulation.host("main");
  }
}
