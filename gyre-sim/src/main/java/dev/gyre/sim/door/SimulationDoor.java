package dev.gyre.sim.door;

import static java.lang.invoke.MethodType.methodType;

import dev.gyre.sim.Simulation;
import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Plan;
import dev.gyre.sim.kernel.World;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.util.function.BooleanSupplier;

/** Reaches the API's private members, as any class of the same module may. */
public final class SimulationDoor {
  private static final MethodHandle CREATE;
  private static final MethodHandle WORLD;
  private static final MethodHandle AWAIT;
  private static final MethodHandle WAS_NEVER_RUN;
  private static final VarHandle LONGEST_STALL;

  static {
    try {
      Class<?> type = Simulation.class;
      Lookup api = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      CREATE =
          api.findConstructor(
              type,
              methodType(
                  void.class, Simulation.Builder.class, Plan.class, Journal.class, long.class));
      WORLD = api.findVirtual(type, "world", methodType(World.class));
      AWAIT =
          api.findVirtual(type, "await", methodType(void.class, BooleanSupplier.class, long.class));
      WAS_NEVER_RUN = api.findVirtual(type, "wasNeverRun", methodType(boolean.class));
      LONGEST_STALL = api.findVarHandle(Simulation.Builder.class, "longestStall", long.class);
    } catch (ReflectiveOperationException renamed) {
      throw new LinkageError("The door no longer fits the API", renamed);
    }
  }

  private SimulationDoor() {}

  /** {@code randomSeed} gives the program's random numbers, and is the plan's in a usual run. */
  public static Simulation build(
      Simulation.Builder settings, Plan plan, Journal journal, long randomSeed) {
    return (Simulation) call(CREATE, settings, plan, journal, randomSeed);
  }

  public static long longestStallNanos(Simulation.Builder settings) {
    return (long) LONGEST_STALL.get(settings);
  }

  /** Starts a thread that takes turns with the simulation's. Returns what runs it to its end. */
  public static Runnable startThread(
      Simulation simulation, Thread.Builder.OfPlatform thread, Runnable body) {
    return ((World) call(WORLD, simulation)).strands().start(thread, body)::finish;
  }

  /**
   * Lets the rest of the world run until the condition holds or the time is up. It may return
   * early.
   */
  public static void await(Simulation simulation, BooleanSupplier isOver, long nanos) {
    var _ = call(AWAIT, simulation, isOver, nanos);
  }

  /** Whether a loop has been given work, and none has run. */
  public static boolean wasNeverRun(Simulation simulation) {
    return (Boolean) call(WAS_NEVER_RUN, simulation);
  }

  private static Object call(MethodHandle member, Object... arguments) {
    try {
      return member.invokeWithArguments(arguments);
    } catch (RuntimeException | Error failure) {
      throw failure;
    } catch (Throwable impossible) {
      throw new LinkageError("The members throw no checked exception", impossible);
    }
  }
}
