package dev.gyre.loop.door;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.spi.BackendSource;
import dev.gyre.loop.spi.Stepping;

/** Gives loops a back end from another module, and drives them. */
public interface Simulator extends BackendSource {
  /** The loop on the back end that {@link #open} has just returned. */
  void adopt(EventLoop loop, Stepping stepping);
}
