package dev.gyre.loop;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Closes a loop. A callback that throws on the way delays no clean-up; its exception comes last.
 */
final class Shutdown {
  private final EventLoop loop;
  private @Nullable Throwable failure;

  private Shutdown(EventLoop loop) {
    this.loop = loop;
  }

  static void of(EventLoop loop) {
    new Shutdown(loop).run();
  }

  /** The reason for promises that closing leaves with no way to settle. */
  static CancellationException cancellation() {
    return new CancellationException("The event loop was closed");
  }

  private void run() {
    // The cancellations below are the caller's own doing, and no news to report.
    loop.dispatcher.expectRejections(Shutdown::isCancellation);
    loop.observation.runStarted();
    try {
      loop.inbox.close();
      settle();
      loop.liveness.openHandles().forEach(Handle::close);
      finishWork();
      settle();
      loop.coroutines.abandonAll();
      settle();
    } finally {
      loop.timers.clearAll();
      loop.immediates.clearAll();
      loop.observation.runEnded();
      loop.observation.loopClosed();
      loop.turn.endClose();
      loop.services.releaseOwned();
      loop.backend.close();
    }
    if (failure != null) {
      throw Promise.unchecked(failure);
    }
  }

  /** Waiting for the pool is no callback's doing, so to observers the loop is at rest. */
  private void finishWork() {
    loop.observation.runEnded();
    loop.backend.finishWork();
    loop.observation.runStarted();
  }

  /** Each failure uses up the callback that threw, so repeating makes progress. */
  private void settle() {
    while (true) {
      try {
        loop.dispatcher.drain();
        loop.phases.poll(0);
        loop.phases.runPending();
        while (!loop.phases.closing.isEmpty()) {
          loop.phases.runClosing();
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
