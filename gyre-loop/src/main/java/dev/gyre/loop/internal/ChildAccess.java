package dev.gyre.loop.internal;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.ProcessChannel;
import dev.gyre.loop.process.ChildProcess;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** How other modules make a {@link ChildProcess} of a launch that its builder cannot describe. */
public final class ChildAccess {
  /** ChildProcess's constructor. */
  @FunctionalInterface
  public interface Factory {
    ChildProcess create(EventLoop loop, String program, ProcessChannel process);
  }

  private static @Nullable Factory factory;

  private ChildAccess() {}

  public static void install(Factory constructor) {
    factory = constructor;
  }

  /** Pipes past descriptor 2 remain the caller's. */
  public static ChildProcess wrap(EventLoop loop, String program, ProcessChannel process) {
    try {
      MethodHandles.lookup().ensureInitialized(ChildProcess.class);
    } catch (IllegalAccessException impossible) {
      throw new LinkageError("ChildProcess is public", impossible);
    }
    return requireNonNull(factory).create(loop, program, process);
  }
}
