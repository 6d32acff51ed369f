package dev.gyre.loop.observe;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hears what a loop does, as it does it. Attach one with {@link Inspection#attach}.
 *
 * <p>Methods run on the thread that has the loop's turn, unless stated, and must neither throw nor
 * schedule anything. Events carry no time, so that nobody pays for a clock that they do not need:
 * read {@link Inspection#nanoTime}. An observer that is attached or detached while the loop runs
 * hears the end of something that it did not hear start, or the reverse.
 */
public interface LoopObserver {
  /** How much an observer wants to know about something that is being scheduled. */
  enum Interest {
    NONE,
    /** A {@link Cause}, which costs an allocation. */
    CAUSE,
    /** A cause with its site, which costs a walk of the stack. */
    SITE
  }

  /** The loop begins to run, to run a main script, or to close. Its phase is {@link Phase#MAIN}. */
  default void runStarted() {}

  /** Also after an uncaught exception. It ends the current phase and iteration. */
  default void runEnded() {}

  /** It ends the phase and the iteration before. */
  default void iterationStarted() {}

  /** It ends the phase before. Apart from poll, a phase with nothing to run is not announced. */
  default void phaseStarted(Phase phase) {}

  /** The poll phase asks the back end for events. A timeout of 0 means that it will not wait. */
  default void waitStarted(long timeoutNanos) {}

  default void waitEnded() {}

  /** The next callback is a timer with this deadline, on the clock of {@link Inspection}. */
  default void timerDue(long deadline) {}

  /**
   * A callback begins. Its ticks and promise jobs follow its end, as callbacks of their own. Only
   * around a {@link CallbackKind#DELIVERY} do callbacks nest.
   *
   * @param cause what {@link #scheduled} was told, if any observer was interested then
   * @param subject the timeout, handle or {@link PoolJob}, whose {@code toString} describes it. The
   *     handle of I/O is known only if it has a cause.
   */
  default void callbackStarted(
      CallbackKind kind, @Nullable Cause cause, @Nullable Object subject) {}

  /** Also if it threw. */
  default void callbackEnded() {}

  /**
   * One of Java's async functions goes on from an await. Finding its site costs a walk of its
   * stack.
   */
  default void resumed(Supplier<@Nullable Site> await) {}

  /** Asked each time that something is scheduled. The keenest observer decides for all. */
  default Interest interestIn(CallbackKind kind) {
    return Interest.NONE;
  }

  /**
   * The running code has scheduled a callback, or created a handle ({@link CallbackKind#IO}). Not
   * heard for tasks from other threads, nor for a guest's own promise jobs.
   */
  default void scheduled(Cause cause) {}

  default void jobSubmitted(PoolJob job) {}

  /** On the pool's thread, whose number, from 0, no other running job's has. */
  default void jobStarted(PoolJob job, int thread) {}

  /** On the pool's thread. */
  default void jobEnded(PoolJob job, int thread) {}

  /** The job was cancelled or refused, and will never start. */
  default void jobDropped(PoolJob job) {}

  /**
   * A signal, such as "SIGINT", has arrived that the program listens for. On a thread of the JVM's.
   */
  default void signalled(String signal) {}

  /** The loop has closed, and this is the last event. */
  default void loopClosed() {}
}
