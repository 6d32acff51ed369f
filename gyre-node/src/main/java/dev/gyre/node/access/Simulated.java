package dev.gyre.node.access;

import dev.gyre.loop.EventLoop;
import java.security.SecureRandom;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What a program on a simulated loop needs besides that loop. */
public interface Simulated {
  /** For Math.random. */
  RandomGenerator random();

  /** For crypto. It follows the seed as well, and says so. */
  SecureRandom secrets();

  /** Tells the exceptions by which the simulator refuses a call. */
  boolean isRefusal(RuntimeException thrown);

  /** What the program's clocks show when the loop's has this many nanoseconds. */
  long shownNanos(long nanos);

  /** For a worker. */
  EventLoop.Builder loopBuilder();

  /** Starts a thread that runs only when the others wait. Returns what runs it to its end. */
  Runnable start(Thread.Builder.OfPlatform thread, Runnable body);

  /**
   * Lets the rest of the world run until the condition holds or the time is up. It may return
   * early.
   */
  void await(BooleanSupplier isOver, long nanos);

  /**
   * Does what the function of that name in {@code gyre:sim} stands for, and returns what undoes it,
   * if anything does. Throws IllegalArgumentException for a bad argument.
   */
  @Nullable Runnable disturb(String how, List<String> arguments);
}
