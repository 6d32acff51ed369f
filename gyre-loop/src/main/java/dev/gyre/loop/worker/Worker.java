package dev.gyre.loop.worker;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;

/** Not implemented yet, and cannot be created. */
public final class Worker extends Handle {
  private Worker(EventLoop loop) {
    super(loop);
  }

  @Override
  protected void release() {}
}
