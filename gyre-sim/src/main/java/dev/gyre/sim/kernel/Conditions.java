package dev.gyre.sim.kernel;

import dev.gyre.sim.choice.Span;

/** What becomes of the packets on some links: those between machines, or one machine's loopback. */
public final class Conditions {
  public Span latency;
  public double datagramLoss;
  public double resets;

  Conditions(Span latency) {
    this.latency = latency;
  }
}
