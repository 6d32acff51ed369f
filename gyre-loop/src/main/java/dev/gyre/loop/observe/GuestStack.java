package dev.gyre.loop.observe;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The call stack of another language on the loop, which Java's frames do not show. */
public interface GuestStack {
  /**
   * The guest's stack at one moment.
   *
   * @param frames innermost first
   * @param blockingCall the synchronous call that it waits in, if any
   * @param serving the request that it works for, if any
   * @param loading the module that it is loading, unless that is the main one
   * @param isCold whether the innermost code has seldom been sampled, as on its slow first calls
   * @param job the same object for as long as one callback or promise job runs
   */
  record Sample(
      List<Site> frames,
      @Nullable String blockingCall,
      @Nullable String serving,
      @Nullable String loading,
      boolean isCold,
      @Nullable Object job) {}

  /** The innermost line of the guest's program that is running, if any. On the loop's thread. */
  @Nullable Site site();

  /** As {@link #site}, passing over the packages that the program uses. */
  @Nullable Site siteOutsidePackages();

  /**
   * From now on, tells of each such line at which a function begins or an await goes on. It slows
   * the guest a great deal. On the loop's thread.
   */
  void watchEntries(Consumer<Site> listener);

  /** Whether any of the guest's promise jobs are queued. On the loop's thread. */
  boolean hasJobs();

  /**
   * Asks for a sample, from any thread. {@code receiver} is called at once if the guest waits in a
   * blocking call, and otherwise on the loop's thread, when the guest next runs.
   */
  void sample(Consumer<Sample> receiver);

  /**
   * Asks, from any thread, for the lines that schedule the guest's next few promise jobs. Not for
   * routine use: it may cost the guest its compiled code.
   */
  void findSchedulers(Consumer<Site> receiver);

  /** Whether a stack with this Java frame is running the guest. Safe from any thread. */
  boolean isRunning(StackTraceElement frame);

  /** Whether a stack with this Java frame is preparing code to be run. Safe from any thread. */
  boolean isWarmingUp(StackTraceElement frame);

  /** The text of a line of the guest's source, if known. Safe from any thread. */
  @Nullable String lineOf(Site site);
}
