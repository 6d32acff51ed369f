package dev.gyre.loop;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * An async function: a virtual thread that runs only while it has the loop's turn. Whoever resumes
 * it waits until it awaits or ends, so the two never run at the same time.
 */
final class Coroutine<T extends @Nullable Object> {
  private final EventLoop loop;
  private final Promise<T> result;
  private final Thread thread;
  private Thread resumer = Thread.currentThread();
  private boolean abandoned;

  private Coroutine(EventLoop loop, Callable<? extends T> body) {
    this.loop = loop;
    result = new Promise<>(loop);
    thread = Thread.ofVirtual().name("gyre-async").unstarted(() -> run(body));
  }

  static <T extends @Nullable Object> Promise<T> start(EventLoop loop, Callable<? extends T> body) {
    loop.turn.checkOpen();
    Coroutine<T> coroutine = new Coroutine<>(loop, body);
    loop.coroutines.started(coroutine);
    coroutine.thread.start();
    coroutine.resume();
    return coroutine.result;
  }

  void suspendUntil(Promise<?> awaited) {
    if (!abandoned) {
      Locals.Values mine = loop.locals.current();
      result.cancelThrough(awaited);
      awaited.observe(_ -> resumeUnlessAbandoned(), _ -> resumeUnlessAbandoned());
      loop.turn.pass(resumer);
      loop.turn.await();
      result.cancelThrough(null);
      loop.locals.swap(mine);
    }
    if (abandoned) {
      throw new Abandoned();
    }
  }

  /** Unwinds the function from its await, running its finally blocks. */
  void abandon() {
    abandoned = true;
    resume();
  }

  private void resumeUnlessAbandoned() {
    if (!abandoned) {
      resume();
    }
  }

  private void resume() {
    resumer = Thread.currentThread();
    Locals.Values resumersLocals = loop.locals.current();
    Coroutine<?> outer = loop.coroutines.swapCurrent(this);
    loop.turn.lend(thread);
    loop.coroutines.swapCurrent(outer);
    loop.locals.swap(resumersLocals);
  }

  private void run(Callable<? extends T> body) {
    loop.turn.await();
    try {
      result.fulfil(body.call());
    } catch (Throwable thrown) {
      result.reject(abandoned ? Shutdown.cancellation() : thrown);
    } finally {
      loop.coroutines.ended(this);
      loop.turn.pass(resumer);
    }
  }

  /** An Error, so that a retry loop that catches exceptions does not outlive the loop. */
  private static final class Abandoned extends Error {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super("The event loop was closed during this await");
    }
  }
}
