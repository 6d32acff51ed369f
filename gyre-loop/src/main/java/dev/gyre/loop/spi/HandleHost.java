package dev.gyre.loop.spi;

import dev.gyre.loop.backend.Backend;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What handles and requests need from their loop. For the loop's thread, unless stated. */
public interface HandleHost {
  /** Safe from any thread, as far as the back end's own methods are. */
  Backend backend();

  /** The back end, once it is sure that the loop will take a handle for what that opens. */
  Backend backendForOpening();

  void checkThread();

  /** Whether the loop is being closed, and takes no new handles or work. */
  boolean isClosing();

  /** Checks the thread, and makes a user's callback carry the current loop locals. */
  Runnable bind(Runnable callback);

  <T extends @Nullable Object> Consumer<T> bind(Consumer<T> callback);

  /**
   * Runs a callback as the loop does, with the ticks and promise jobs that follow it. Only for a
   * completion or a deferred task that has several callbacks to run, and only with state in order:
   * an uncaught exception unwinds through the caller.
   */
  void invoke(Runnable callback);

  void inPendingPhase(Runnable callback);

  void inClosePhase(Runnable callback);

  /** Keeps the loop alive until the matching {@link #requestFinished}. */
  void requestStarted();

  void requestFinished();

  /**
   * As {@code execute} without its limit, for callers that bound their own tasks. Safe from any
   * thread. False if the loop is closed, which has then released whatever the task was for.
   */
  boolean post(Runnable task);

  /** Runs {@code release}, which must not throw, when the loop closes; for what is not a handle. */
  void atClose(Runnable release);

  void notAtClose(Runnable release);
}
