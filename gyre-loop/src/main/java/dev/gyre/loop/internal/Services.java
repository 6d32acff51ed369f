package dev.gyre.loop.internal;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.Channel;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.process.Signal;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What handles and requests need from their loop. For the loop's thread, unless stated. */
public interface Services {
  static Services of(EventLoop loop) {
    return requireNonNull(Access.servicesOf).apply(loop);
  }

  /** Safe from any thread, as far as the back end's own methods are. */
  Backend backend();

  void checkThread();

  /** Whether the calling thread may use the loop now. Safe from any thread. */
  boolean isLoopThread();

  /** Whether the calling thread is an async function of this loop. Safe from any thread. */
  boolean isInAsyncFunction();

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
   * Runs {@code work} on the thread pool, as a request. Diagnostics name it by {@code call} and its
   * path or host, {@code target}.
   */
  <T extends @Nullable Object> Promise<T> onPool(
      WorkKind kind, String call, @Nullable Object target, Callable<? extends T> work);

  /**
   * {@link EventLoop#execute} without its limit, for callers that bound their own tasks. Safe from
   * any thread.
   *
   * @throws RejectedExecutionException if the loop is closed
   */
  void post(Runnable task);

  /** Runs {@code release}, which must not throw, when the loop closes; for what is not a handle. */
  void own(Runnable release);

  void disown(Runnable release);

  void addGuest(GuestJobs guest);

  void removeGuest(GuestJobs guest);

  /** Safe from any thread. */
  Inspection inspection();

  /** Runs a guest's code between runs of the loop, where observers see it. No drain follows. */
  void runMain(Runnable script);

  /** {@link EventLoop#keepAlive}, described by the {@code toString} of {@code purpose}. */
  Handle keepAlive(Object purpose);

  /** Lets observers tell whose I/O the operations of {@code channel} are. */
  void owns(Handle handle, Channel channel);

  /** Tells observers of a signal that a handle will deliver. Safe from any thread. */
  void signalled(Signal signal);

  /** How EventLoop hands out its services without a public method. */
  final class Access {
    private static @Nullable Function<EventLoop, Services> servicesOf;

    private Access() {}

    public static void install(Function<EventLoop, Services> accessor) {
      servicesOf = accessor;
    }
  }
}
