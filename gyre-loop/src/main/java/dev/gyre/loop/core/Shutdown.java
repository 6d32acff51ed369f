package dev.gyre.loop.core;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Closes a loop. A callback that throws on the way delays no clean-up; its exception comes last.
 */
final class Shutdown {
  private final Core core;
  private @Nullable Throwable failure;

  Shutdown(Core core) {
    this.core = core;
  }

  void run() {
    // The cancellations below are the caller's own doing, and no news to report.
    core.dispatcher.expectRejections(Shutdown::isCancellation);
    core.observation.runStarted();
    try {
      core.inbox.close();
      settle();
      core.liveness.openHandles().forEach(Shutdown::close);
      finishWork();
      settle();
      unwindFunctions();
      settle();
    } finally {
      core.timers.clearAll();
      core.immediates.clearAll();
      core.observation.runEnded();
      core.observation.loopClosed();
      core.turn.endClose();
      List.copyOf(core.releases).forEach(Runnable::run);
      core.releases.clear();
      core.driver.close();
      core.backend.close();
    }
    if (failure != null) {
      throw Failures.unchecked(failure);
    }
  }

  private static void close(AutoCloseable handle) {
    try {
      handle.close();
    } catch (Exception failure) {
      throw Failures.unchecked(failure);
    }
  }

  /** Unwinding one may free a lock that another waits for. */
  private void unwindFunctions() {
    boolean anyRan = core.coroutines.anyUnfinished();
    while (anyRan) {
      anyRan = core.coroutines.abandonOne() || core.lockWaits.review();
    }
  }

  /** Waiting for the pool is no callback's doing, so to observers the loop is at rest. */
  private void finishWork() {
    core.observation.runEnded();
    core.backend.finishWork();
    core.observation.runStarted();
  }

  /** Each failure uses up the callback that threw, so repeating makes progress. */
  private void settle() {
    while (true) {
      try {
        core.dispatcher.drain();
        core.phases.poll(0);
        core.phases.runPending();
        while (!core.phases.closing.isEmpty()) {
          core.phases.runClosing();
        }
        return;
      } catch (Dispatcher.Fatal fatal) {
        if (!isCancellation(fatal.thrown())) {
          remember(fatal.thrown());
        }
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // An exception cannot suppress itself.
  private void remember(Throwable thrown) {
    if (failure == null) {
      failure = thrown;
    } else if (failure != thrown) {
      failure.addSuppressed(thrown);
    }
  }

  private static boolean isCancellation(Throwable reason) {
    return reason instanceof CancellationException
        || (reason instanceof SystemException error && error.code() == ErrorCode.ECANCELED);
  }
}
