package dev.gyre.loop.core;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Site;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * An async function: a virtual thread whose scheduler is the loop. It runs only when the {@link
 * Driver} mounts it, and leaves by yielding, so an await hands nothing to another thread.
 */
public abstract class Coroutine implements Executor, Runnable {
  enum State {
    RUNNING,
    /** It has yielded so that the driver can run a function that it has started. */
    CALLING,
    AWAITING,
    /** It waits for a lock, and {@link LockWaits} lets the loop go on meanwhile. */
    SET_ASIDE
  }

  final Thread thread;
  State state = State.RUNNING;

  /** The function that goes on when this one leaves, and the one that this one has started. */
  @Nullable Coroutine caller;

  @Nullable Coroutine callee;

  // Its neighbours among the loop's unfinished functions.
  @Nullable Coroutine older;
  @Nullable Coroutine newer;

  Locals.@Nullable Values locals;

  /** The monitors that it has held since it last ran, once somebody has asked. */
  @Nullable List<?> monitors;

  /** Runs when it can go on after blocking, on whichever thread ended the wait. */
  volatile @Nullable Runnable onUnblocked;

  private final Core core;
  private final Locals.@Nullable Values context;

  /** The JDK's task that mounts the thread, and returns when it is unmounted. */
  private @Nullable Runnable mount;

  private @Nullable Object awaited;
  private @Nullable String deadlock;
  private boolean abandoned;

  @SuppressWarnings("this-escape") // The thread is not started yet.
  protected Coroutine(Core core) {
    core.turn.checkOpen();
    this.core = core;
    context = core.locals.capture();
    thread = JdkThreads.scheduledBy(this).name("gyre-async").unstarted(this);
  }

  /** It must not throw. */
  protected abstract void body();

  /** Whether what this function awaits is known to depend on the result of {@code other}. */
  protected abstract boolean waitsFor(Coroutine other);

  public final boolean isAbandoned() {
    return abandoned;
  }

  public final void start() {
    thread.start();
    core.coroutines.started(this);
    core.driver.disownMonitors();
    core.driver.run(this);
  }

  /**
   * Returns once {@link #resume} has been called for {@code promise}. Throws if it never can be.
   */
  public final void suspend(Object promise) {
    if (!abandoned) {
      awaited = promise;
      boolean left = leave(State.AWAITING);
      awaited = null;
      if (!left) {
        throw new IllegalStateException(
            "await() cannot suspend a function that is inside a static initializer or native code");
      }
    }
    if (abandoned) {
      throw new Abandoned();
    }
    if (deadlock != null) {
      String account = deadlock;
      deadlock = null;
      throw new IllegalStateException(account);
    }
  }

  @SuppressWarnings("ReferenceEquality") // An await that threw has left its reaction behind.
  public final void resume(Object promise) {
    if (awaited == promise) {
      LoopObserver observer = core.observation.observer;
      if (observer != null) {
        observer.resumed(this::site);
      }
      core.driver.run(this);
    }
  }

  /** For the JDK, whenever a thread with this scheduler can run. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public final void execute(Runnable task) {
    if (mount == null) {
      mount = task;
    } else if (task != mount) {
      // A virtual thread that the function has started inherits the scheduler, but is not the
      // loop's.
      JdkThreads.defaultScheduler().execute(task);
    } else {
      Runnable listener = onUnblocked;
      if (listener != null) {
        listener.run();
      }
    }
  }

  @Override
  public final void run() {
    try {
      if (context == null) {
        body();
      } else {
        core.locals.runWith(context, this::body);
      }
    } finally {
      core.driver.noteInterrupt(thread);
    }
  }

  /** Unwinds the function from its await, running its finally blocks. */
  final void abandon() {
    abandoned = true;
    core.driver.run(this);
  }

  /** Makes its await throw. */
  final void failWith(String account) {
    deadlock = account;
    core.driver.run(this);
  }

  /**
   * Returns once the driver has mounted it again; or false at once, if the JVM cannot unmount it.
   */
  @SuppressWarnings("ThreadPriorityCheck") // For a virtual thread, yielding is unmounting.
  final boolean leave(State reason) {
    core.driver.noteInterrupt(thread);
    state = reason;
    try {
      Thread.yield();
      return state == State.RUNNING;
    } finally {
      state = State.RUNNING;
    }
  }

  final Runnable mount() {
    return requireNonNull(mount);
  }

  final boolean canRun() {
    return thread.getState() == Thread.State.RUNNABLE;
  }

  /** The program's line at which it stands, while it is not running. */
  final @Nullable Site site() {
    return core.observation.sitesOf(List.of(thread.getStackTrace())).stream()
        .filter(Site::isOwn)
        .findFirst()
        .orElse(null);
  }

  @Override
  public final String toString() {
    return state == State.SET_ASIDE
        ? "AsyncFunction[waiting for a lock]"
        : "AsyncFunction[awaiting]";
  }

  /** An Error, so that a retry loop that catches exceptions does not outlive the loop. */
  private static final class Abandoned extends Error {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super("The event loop was closed during this await");
    }
  }
}
