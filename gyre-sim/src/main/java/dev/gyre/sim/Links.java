package dev.gyre.sim;

import dev.gyre.sim.kernel.Fabric;
import java.time.Duration;

/**
 * The network between hosts. A setting holds from when it is made, which may be in a callback. None
 * of it touches a host's traffic with itself, which has its {@link Host#loopback}.
 */
public final class Links {
  private final Fabric fabric;

  Links(Fabric fabric) {
    this.fabric = fabric;
  }

  /**
   * How long a packet takes one way. By default that is from 50 microseconds to a millisecond, and
   * now and then a packet stalls. With this, none does.
   */
  public Links latency(Duration least, Duration most) {
    fabric.betweenMachines.latency = Arguments.span(least, most, "latency");
    return this;
  }

  /** Loses each datagram with this probability. The default is 0. */
  public Links datagramLoss(double probability) {
    fabric.betweenMachines.datagramLoss = Arguments.probability(probability);
    return this;
  }

  /** Resets a TCP connection at each write with this probability. The default is 0. */
  public Links resets(double probability) {
    fabric.betweenMachines.resets = Arguments.probability(probability);
    return this;
  }

  /** Resets, now, every TCP connection between two hosts. */
  public void reset(Host one, Host other) {
    checkPair(one, other);
    fabric.reset(one.machine, other.machine);
  }

  /**
   * Stops all traffic between two hosts. Datagrams are lost, and TCP waits for {@link #heal} as
   * long as Linux does: 127 seconds to connect, and 925 to deliver. Then it fails with ETIMEDOUT.
   */
  public void partition(Host one, Host other) {
    checkPair(one, other);
    fabric.cut(one.machine, other.machine);
  }

  public void heal(Host one, Host other) {
    checkPair(one, other);
    fabric.mend(one.machine, other.machine);
  }

  public void healAll() {
    fabric.mendAll();
  }

  private void checkPair(Host one, Host other) {
    if (one == other || one.fabric != fabric || other.fabric != fabric) {
      throw new IllegalArgumentException(
          "A link joins two hosts of this simulation, not " + one + " and " + other);
    }
  }
}
