package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A channel that no poller can watch, so that a thread makes its blocking calls, one at a time. The
 * thread is its own: such a call may never return, which would starve the pool.
 */
public abstract class ThreadedChannel extends PolledChannel {
  private final ReadinessBackend backend;
  private final ExecutorService thread;
  private @Nullable Future<Integer> call;

  protected ThreadedChannel(ReadinessBackend backend, String threadName) {
    super(backend);
    this.backend = backend;
    thread =
        Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name(threadName).factory());
  }

  /** The next blocking call that {@code operation} needs. */
  protected abstract IntSupplier prepare(ChannelOperation operation);

  /** Takes the call's result, and returns whether the operation is complete. */
  protected abstract boolean conclude(ChannelOperation operation, int result);

  /** The result of a withdrawn operation's call is kept for the next. */
  @Override
  protected final boolean attempt(ChannelOperation operation) {
    Future<Integer> made = call;
    if (made == null) {
      begin(prepare(operation));
      return false;
    }
    if (!made.isDone()) {
      return false;
    }
    call = null;
    if (made.state() == Future.State.FAILED) {
      throw made.exceptionNow() instanceof SystemException failure
          ? failure
          : new IllegalStateException(made.exceptionNow());
    }
    return conclude(operation, made.resultNow());
  }

  @Override
  protected final void changeInterest(int from, int to) {
    backend.watch(this, to != 0);
  }

  /** Ends the thread after {@code last}, which waits for any call in progress. */
  protected final void retire(Runnable last) {
    if (call == null || call.isDone()) {
      last.run();
    } else {
      thread.execute(last);
    }
    thread.shutdown();
  }

  final void markIfReady() {
    if (call == null || call.isDone()) {
      markReady(READABLE | WRITABLE);
    }
  }

  private void begin(IntSupplier blocking) {
    FutureTask<Integer> task = new FutureTask<>(blocking::getAsInt);
    call = task;
    thread.execute(
        () -> {
          task.run();
          backend.wakeUp();
        });
  }
}
