package dev.gyre.loop.core;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.spi.GuestHost;
import dev.gyre.loop.spi.HandleHost;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parts of one loop, wired together. */
public final class Core {
  public final Turn turn = new Turn();
  public final Locals locals;
  public final Liveness liveness = new Liveness();
  public final Observation observation = new Observation();
  public final Coroutines coroutines = new Coroutines();
  public final Backend backend;
  public final Dispatcher dispatcher;
  public final Timers timers;
  public final Immediates immediates;
  public final Inbox inbox;
  public final Phases phases;

  public final HandleHost forHandles = new HandleServices(this);
  public final GuestHost forGuests = new GuestServices(this);
  public final Inspection forObservers = new LoopInspection(this);

  /** The names that the loop's pools have taken. */
  public final Set<String> poolNames = new HashSet<>(Set.of(PoolSpec.SHARED_NAME));

  final Driver driver = new Driver(this);
  final LockWaits lockWaits = new LockWaits(this);
  private final @Nullable String name;

  /** What to release when the loop closes, apart from handles. */
  final Set<Runnable> releases = new LinkedHashSet<>();

  public Core(
      @Nullable String name,
      Locals locals,
      Backend backend,
      boolean drainsPerCallback,
      int maxPostedTasks,
      Consumer<Throwable> onUnhandledRejection) {
    this.name = name;
    this.locals = locals;
    this.backend = backend;
    dispatcher = new Dispatcher(drainsPerCallback, observation, onUnhandledRejection);
    timers = new Timers(this);
    immediates = new Immediates(this);
    inbox = new Inbox(backend::checkPoster, backend::wakeUp, maxPostedTasks);
    phases = new Phases(this);
  }

  /** Returns whether the loop is still alive. */
  public boolean run(Phases.Mode mode) {
    turn.beginRun();
    Locals.Values outer = locals.swap(null);
    observation.runStarted();
    try {
      disownMonitors();
      boolean alive = phases.run(mode);
      while (!alive && mode == Phases.Mode.UNTIL_DONE && lockWaits.breakDeadlock()) {
        alive = phases.run(mode);
      }
      if (phases.hasRunOut()) {
        backend.ranOut();
      }
      return alive;
    } catch (Dispatcher.Fatal fatal) {
      throw fatal.rethrowCause();
    } finally {
      observation.runEnded();
      locals.swap(outer);
      turn.endRun();
    }
  }

  public void close() {
    if (turn.beginClose()) {
      disownMonitors();
      new Shutdown(this).run();
    }
  }

  public String name() {
    return name != null ? name : turn.owner().getName();
  }

  /** Those that are held around the run. A function that starts later sees to it then. */
  private void disownMonitors() {
    if (coroutines.anyUnfinished()) {
      driver.disownMonitors();
    }
  }
}
