package dev.gyre.loop.core;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.spi.Stepping;

/** Tells a simulator when a loop needs its next iteration. */
public record LoopStepping(Core core) implements Stepping {
  @Override
  public boolean isAtRest() {
    return core.turn.isFree();
  }

  @Override
  public boolean isAlive() {
    return core.phases.isAlive();
  }

  @Override
  public boolean isStopping() {
    return core.phases.isStopping();
  }

  @Override
  public long timeoutNanos() {
    if (!core.dispatcher.isDrained()) {
      return 0;
    }
    return isAlive() ? core.phases.pollTimeout() : Backend.FOREVER;
  }
}
