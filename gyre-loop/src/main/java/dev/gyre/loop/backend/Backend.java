package dev.gyre.loop.backend;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Everything a loop asks of the world, the clock and the pool included. The contract, which {@code
 * BackendContractTest} holds every back end to:
 *
 * <ol>
 *   <li>A submitted operation ends exactly once: {@link #nextCompleted} returns it, or {@link
 *       #cancel} withdraws it, or its channel is closed. It may then be submitted again.
 *   <li>A back end runs no callback. The loop runs {@link Operation#completion}.
 *   <li>Withdrawing a read loses no bytes: the next read gets them.
 *   <li>A channel that waits owns no buffer.
 *   <li>Errors are {@link SystemException}s with the same codes on every back end.
 *   <li>A poll reports a bounded number of events, and a channel a bounded number of reads.
 * </ol>
 *
 * <p>Only {@link #wakeUp} and the blocking calls are safe from other threads.
 */
public interface Backend {
  /** A timeout that never passes. */
  long FOREVER = Long.MAX_VALUE;

  BackendKind kind();

  /** Whether it has descriptors and {@link #system}. */
  default boolean reachesLibc() {
    return false;
  }

  /** A monotonic clock with an arbitrary origin. */
  long nanoTime();

  /** {@link #nanoTime} for observers, whose looking must not move a simulated clock. */
  default long peekNanoTime() {
    return nanoTime();
  }

  /** The wall clock, in milliseconds since 1970. It can jump, so nothing is timed by it. */
  long epochMillis();

  /** A channel takes one inbound and one outbound operation at a time. */
  void submit(Operation operation);

  /** Returns true if the operation is withdrawn, and false if it will complete or already has. */
  boolean cancel(Operation operation);

  /** Waits for something to complete, for {@link #wakeUp}, or at least for the timeout. */
  void poll(long timeoutNanos);

  /** The next operation that the last poll completed, or null when there are no more. */
  @Nullable Operation nextCompleted();

  /** Before close callbacks: lets go of closed channels that could not be freed at once. */
  default void finishClosing() {}

  /** Ends the current or next {@link #poll}. Safe from any thread, even after {@link #close}. */
  void wakeUp();

  /** Throws if this back end takes no tasks from the calling thread. Safe from any thread. */
  default void checkPoster() {}

  /** Has {@code post} take the outcome of a stage, which any thread may complete, to the loop. */
  default <T extends @Nullable Object> void follow(
      CompletionStage<T> stage,
      Consumer<Runnable> post,
      BiConsumer<@Nullable T, @Nullable Throwable> onLoop) {
    var _ =
        stage.whenComplete((value, failure) -> post.accept(() -> onLoop.accept(value, failure)));
  }

  /**
   * A run has ended because nothing is alive. A simulated back end may throw its verdict on that.
   */
  default void ranOut() {}

  /** Throws if this back end is simulated, which rules out {@code what}: "signals", say. */
  default void requireReal(String what) {}

  Network network();

  FileCalls files();

  Processes processes();

  Pipes pipes();

  /** Throws ENOTSUP, naming {@code call}, on a back end that cannot reach the C library. */
  default SystemCalls system(String call) {
    requireReal(call);
    throw new SystemException(ErrorCode.ENOTSUP, call);
  }

  /** Fails queued work with ECANCELED and waits for running work. The next poll reports both. */
  void finishWork();

  /** Frees the back end itself, once its channels are closed. */
  void close();
}
