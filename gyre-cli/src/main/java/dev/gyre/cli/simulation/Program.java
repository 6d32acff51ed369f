package dev.gyre.cli.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Microtasks;
import dev.gyre.node.access.Hosting;
import dev.gyre.node.access.Permissions;
import dev.gyre.node.runtime.Launch;
import dev.gyre.node.runtime.NodeProcess;
import dev.gyre.sim.Simulation;
import dev.gyre.sim.SimulationException;
import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Plan;
import dev.gyre.sim.door.SimulationDoor;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A program, ready to be run in any number of simulations. */
public record Program(Settings settings, Launch launch, Microtasks microtasks) {
  private static final int CANNOT_GO_ON = 1;

  /** Is given a loop before the program runs on it. */
  public interface Watcher<E extends Exception> {
    void attachTo(EventLoop loop) throws E;
  }

  /** One ordinary run. */
  public <E extends Exception> int simulate(Watcher<E> watcher) throws E {
    Plan plan = settings.plan;
    if (plan == null) {
      plan = Plan.of(ThreadLocalRandom.current().nextInt(1_000_000_000));
      System.err.println("gyre: to run this again, use --simulate=" + plan);
    }
    // Nothing is closed, as after a real run: what is still open belongs in the diagnostics.
    World world = new World(settings.builder.build(plan.toString()), microtasks, false);
    EventLoop loop = world.loopBuilder().build();
    watcher.attachTo(loop);
    return finish(start(world, loop, launch, null), launch);
  }

  /**
   * One run of a search. With {@code isTwin}, it has other random numbers and reads other times.
   */
  Outcome run(Plan plan, Journal journal, boolean isTwin) {
    Capture stdout = new Capture();
    Capture stderr = new Capture();
    Launch captured = launch.writingTo(stdout, stderr);
    long randomSeed = isTwin ? ~plan.seed() : plan.seed();
    try (Simulation simulation =
        SimulationDoor.build(settings.builder, plan, journal, randomSeed)) {
      World world = new World(simulation, microtasks, isTwin);
      EventLoop loop = world.loopBuilder().build();
      try (NodeProcess process = start(world, loop, captured, InputStream.nullInputStream())) {
        return new Outcome(finish(process, captured), stdout, stderr);
      }
    }
  }

  private NodeProcess start(World world, EventLoop loop, Launch from, @Nullable InputStream stdin) {
    settings.faults.forEach(fault -> fault.accept(world.host(), loop));
    return new NodeProcess(loop, from.with(new Hosting(Permissions.ALL, false, stdin, world)));
  }

  private static int finish(NodeProcess process, Launch launch) {
    try {
      return process.run();
    } catch (SimulationException stopped) {
      new PrintStream(launch.stderr(), true, UTF_8).println("gyre: " + stopped.getMessage());
      return CANNOT_GO_ON;
    }
  }
}
