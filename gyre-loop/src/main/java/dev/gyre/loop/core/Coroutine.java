package dev.gyre.loop.core;

import java.util.function.Consumer;

/**
 * An async function: a virtual thread that runs only while it has the loop's turn. Whoever resumes
 * it waits until it awaits or ends, so the two never run at the same time.
 */
public final class Coroutine {
  private final Core core;
  private final Object result;
  private final Thread thread;
  private Thread resumer = Thread.currentThread();
  private boolean abandoned;

  /** {@code body} must not throw. */
  public Coroutine(Core core, Object result, Consumer<Coroutine> body) {
    core.turn.checkOpen();
    this.core = core;
    this.result = result;
    thread = Thread.ofVirtual().name("gyre-async").unstarted(() -> run(body));
  }

  /** The promise that the function will settle. */
  public Object result() {
    return result;
  }

  public boolean isAbandoned() {
    return abandoned;
  }

  public void start() {
    core.coroutines.started(this);
    thread.start();
    proceed();
  }

  /** Returns once {@link #resume} has been called. Throws if the loop closes first. */
  public void suspend() {
    if (!abandoned) {
      Locals.Values mine = core.locals.current();
      core.turn.pass(resumer);
      core.turn.await();
      core.locals.swap(mine);
    }
    if (abandoned) {
      throw new Abandoned();
    }
  }

  public void resume() {
    if (!abandoned) {
      proceed();
    }
  }

  /** Unwinds the function from its await, running its finally blocks. */
  void abandon() {
    abandoned = true;
    proceed();
  }

  private void proceed() {
    resumer = Thread.currentThread();
    Locals.Values resumersLocals = core.locals.current();
    Coroutine outer = core.coroutines.swapCurrent(this);
    core.turn.lend(thread);
    core.coroutines.swapCurrent(outer);
    core.locals.swap(resumersLocals);
  }

  private void run(Consumer<Coroutine> body) {
    core.turn.await();
    try {
      body.accept(this);
    } finally {
      core.coroutines.ended(this);
      core.turn.pass(resumer);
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
