package dev.gyre.loop;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.internal.Simulator;

/** Tells a simulator when a loop needs its next iteration. */
record LoopStepping(EventLoop loop) implements Simulator.Stepping {
  @Override
  public boolean isAtRest() {
    return loop.turn.isFree();
  }

  @Override
  public boolean isAlive() {
    return loop.phases.isAlive();
  }

  @Override
  public boolean isStopping() {
    return loop.phases.isStopping();
  }

  @Override
  public long timeoutNanos() {
    if (!loop.dispatcher.isDrained()) {
      return 0;
    }
    return isAlive() ? loop.phases.pollTimeout() : Backend.FOREVER;
  }
}
