package dev.gyre.loop.internal;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.process.ChildProcess;

/** How other modules make a {@link ChildProcess} of a launch that its builder cannot describe. */
public final class ChildAccess {
  /** ChildProcess's constructor. */
  @FunctionalInterface
  public interface Factory {
    ChildProcess create(EventLoop loop, String program, ProcessChannel process);
  }

  public static final Hidden<Factory> FACTORY = new Hidden<>(ChildProcess.class);

  private ChildAccess() {}

  /** The pipes remain the caller's. */
  public static ChildProcess wrap(EventLoop loop, String program, ProcessChannel process) {
    return FACTORY.get().create(loop, program, process);
  }
}
