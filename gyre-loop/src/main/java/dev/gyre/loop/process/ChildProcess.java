package dev.gyre.loop.process;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;

/** Not implemented yet, and cannot be created. */
public final class ChildProcess extends Handle {
  private ChildProcess(EventLoop loop) {
    super(loop);
  }

  @Override
  protected void release() {}
}
