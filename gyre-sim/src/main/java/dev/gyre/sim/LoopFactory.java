package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.door.Simulator;
import dev.gyre.loop.spi.Stepping;
import java.util.function.Supplier;

/** Puts the loops that a builder makes on one host. */
final class LoopFactory implements Simulator {
  private final Host host;
  private final Scheduler scheduler;

  LoopFactory(Host host, Scheduler scheduler) {
    this.host = host;
    this.scheduler = scheduler;
  }

  @Override
  public Backend open(int poolSize, Supplier<FileCalls> realFiles) {
    scheduler.checkOpen();
    return new SimBackend(host, scheduler, poolSize, realFiles);
  }

  @Override
  public void adopt(EventLoop loop, Stepping stepping) {
    SimBackend backend = (SimBackend) LoopDoor.forHandles(loop).backend();
    backend.serve(new SimLoop(host, scheduler, backend, loop, stepping));
  }
}
