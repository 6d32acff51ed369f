package dev.gyre.sim;

import dev.gyre.sim.kernel.Fabric;
import dev.gyre.sim.kernel.Machine;
import java.time.Duration;

/**
 * A host's traffic with itself, for a test whose client and server share a loop. It is disturbed as
 * {@link Links} says. A port is that of a server, and stands for all connections to it.
 */
public final class Loopback {
  /** In place of a port. */
  public static final int EVERY_PORT = Fabric.EVERY_PORT;

  private final Fabric fabric;
  private final Machine machine;

  Loopback(Fabric fabric, Machine machine) {
    this.fabric = fabric;
    this.machine = machine;
  }

  /** By default a packet takes up to 50 microseconds, and now and then one stalls. */
  public Loopback latency(Duration least, Duration most) {
    machine.loopback.latency = Arguments.span(least, most, "latency");
    return this;
  }

  public Loopback datagramLoss(double probability) {
    machine.loopback.datagramLoss = Arguments.probability(probability);
    return this;
  }

  public Loopback resets(double probability) {
    machine.loopback.resets = Arguments.probability(probability);
    return this;
  }

  public void reset(int port) {
    fabric.resetLoopback(machine, checked(port));
  }

  public void partition(int port) {
    fabric.cutLoopback(machine, checked(port));
  }

  /** A partition of {@link #EVERY_PORT} is healed only as a whole. */
  public void heal(int port) {
    fabric.mendLoopback(machine, checked(port));
  }

  private static int checked(int port) {
    if (port != EVERY_PORT && (port < 1 || port > 0xFFFF)) {
      throw new IllegalArgumentException("A port is from 1 to 65535, not " + port);
    }
    return port;
  }
}
