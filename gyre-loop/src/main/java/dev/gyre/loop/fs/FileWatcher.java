package dev.gyre.loop.fs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;

/** Not implemented yet, and cannot be created. */
public final class FileWatcher extends Handle {
  private FileWatcher(EventLoop loop) {
    super(loop);
  }

  @Override
  protected void release() {}
}
