package dev.gyre.loop;

import java.time.Duration;

/** A host of gyre-sim's, found by reflection because that module is built after this one. */
final class SimulatedHost implements AutoCloseable {
  private static final String SIMULATION = "dev.gyre.sim.Simulation";

  private final AutoCloseable simulation;
  private final Object host;

  SimulatedHost(long seed) {
    try {
      Class<?> type = Class.forName(SIMULATION);
      Object builder = type.getMethod("builder").invoke(null);
      // These tests also run on real back ends, and take a healthy machine for granted.
      builder.getClass().getMethod("longestStall", Duration.class).invoke(builder, Duration.ZERO);
      simulation =
          (AutoCloseable) builder.getClass().getMethod("build", long.class).invoke(builder, seed);
      host = type.getMethod("host", String.class).invoke(simulation, "main");
    } catch (ReflectiveOperationException changed) {
      throw new LinkageError("gyre-sim's API has changed", changed);
    }
  }

  static boolean isAvailable() {
    return SimulatedHost.class.getResource("/" + SIMULATION.replace('.', '/') + ".class") != null;
  }

  EventLoop.Builder loopBuilder() {
    try {
      return (EventLoop.Builder) host.getClass().getMethod("loopBuilder").invoke(host);
    } catch (ReflectiveOperationException changed) {
      throw new LinkageError("gyre-sim's API has changed", changed);
    }
  }

  @Override
  public void close() {
    try {
      simulation.close();
    } catch (Exception failure) {
      throw new AssertionError(failure);
    }
  }
}
