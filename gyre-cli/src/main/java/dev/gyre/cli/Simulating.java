package dev.gyre.cli;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.access.Hosting;
import dev.gyre.node.access.Permissions;
import dev.gyre.node.runtime.Launch;
import dev.gyre.node.runtime.NodeProcess;
import dev.gyre.sim.NotSimulatedException;
import dev.gyre.sim.Simulation;
import dev.gyre.sim.SimulationException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What --simulate, --explore and --max-steps ask for.
 *
 * @param seed null to have one chosen
 * @param seeds how many to explore, or 0 for one ordinary run
 */
record Simulating(@Nullable Long seed, int seeds, @Nullable Long maxSteps) {
  private static final int CANNOT_GO_ON = 1;

  int run(Command.Run command, Launch launch) throws UsageException {
    if (seeds > 0) {
      return new Exploration(this, command, launch).run(seed == null ? 1 : seed, seeds);
    }
    long chosen = seed != null ? seed : ThreadLocalRandom.current().nextInt(1_000_000_000);
    if (seed == null) {
      System.err.println("gyre: to run this again, use --simulate=" + chosen);
    }
    // Nothing is closed, as after a real run: what is still open belongs in the diagnostics.
    Simulation simulation = create(chosen);
    return finish(start(simulation, command, launch, null), launch);
  }

  Simulation create(long chosen) {
    Simulation.Builder settings = Simulation.builder();
    return (maxSteps == null ? settings : settings.stepLimit(maxSteps)).build(chosen);
  }

  static NodeProcess start(
      Simulation simulation, Command.Run command, Launch launch, @Nullable InputStream stdin)
      throws UsageException {
    EventLoop loop = simulation.host("main").loopBuilder().microtasks(command.microtasks()).build();
    command.diagnostics().attachTo(loop);
    Hosting.Simulated simulated =
        new Hosting.Simulated(simulation.random(), NotSimulatedException.class::isInstance);
    return new NodeProcess(
        loop, launch.with(new Hosting(Permissions.ALL, false, stdin, simulated)));
  }

  static int finish(NodeProcess program, Launch launch) {
    try {
      return program.run();
    } catch (SimulationException stopped) {
      new PrintStream(launch.stderr(), true, StandardCharsets.UTF_8)
          .println("gyre: " + stopped.getMessage());
      return CANNOT_GO_ON;
    }
  }
}
