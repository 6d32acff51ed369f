package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.fs.AsyncFiles;
import dev.gyre.loop.internal.FilesAccess;
import dev.gyre.loop.internal.Services;
import dev.gyre.loop.internal.Simulator;
import dev.gyre.loop.observe.CallbackKind;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An event loop with the phases and ordering of Node.js.
 *
 * {@snippet :
 * try (var loop = EventLoop.create()) {
 *   loop.setTimeout(() -> System.out.println("third"), 10);
 *   loop.setImmediate(() -> System.out.println("second"));
 *   loop.nextTick(() -> System.out.println("first"));
 *   loop.run();
 * }
 * }
 *
 * <p>A loop and everything made from it belong to one thread: the one that created it, and from
 * then on the one that last ran it. Any other thread gets {@link WrongThreadException}, except from
 * {@link #execute} and {@link #stop}.
 */
public final class EventLoop implements Executor, AutoCloseable {
  static {
    Services.Access.install(loop -> loop.services);
    Simulator.Access.install(Builder::new);
  }

  final Turn turn = new Turn();
  final Locals locals = new Locals();
  final Liveness liveness = new Liveness();
  final Observation observation = new Observation();
  final Backend backend;
  final Dispatcher dispatcher;
  final Timers timers;
  final Immediates immediates;
  final Inbox inbox;
  final Phases phases;
  final Coroutines coroutines = new Coroutines();
  final LoopServices services;
  private @Nullable AsyncFiles files;

  private EventLoop(Builder settings) {
    backend = BackendChoice.open(settings.backend, settings.threadPoolSize, settings.simulator);
    dispatcher = new Dispatcher(settings.microtasks, observation);
    timers = new Timers(backend, dispatcher, liveness, observation);
    immediates = new Immediates(dispatcher, liveness);
    inbox = new Inbox(backend::checkPoster, backend::wakeUp, settings.maxPostedTasks);
    phases = new Phases(this);
    services = new LoopServices(this);
  }

  /** Creates a loop with the default settings. */
  public static EventLoop create() {
    return builder().build();
  }

  public static Builder builder() {
    return new Builder(null);
  }

  /**
   * Runs until nothing keeps the loop alive, or until {@link #stop}.
   *
   * <p>An exception that no {@linkplain #onUncaughtException handler} takes is thrown from here. No
   * work is lost by that: the loop can be run again.
   */
  public void run() {
    run(Phases.Mode.UNTIL_DONE);
  }

  /** Runs one iteration, waiting for an event if none is due. Returns {@link #isAlive}. */
  public boolean runOnce() {
    return run(Phases.Mode.ONCE);
  }

  /** Runs one iteration without waiting. Returns {@link #isAlive}. */
  public boolean runNoWait() {
    return run(Phases.Mode.NO_WAIT);
  }

  /** Makes the current or next run return once its iteration ends. Safe from any thread. */
  public void stop() {
    phases.stop();
  }

  /** Whether {@link #run} has anything to wait for. */
  public boolean isAlive() {
    turn.check();
    return phases.isAlive();
  }

  /** The loop's cached time since its creation, updated around each poll and by arming a timer. */
  public Duration now() {
    turn.check();
    return Duration.ofNanos(timers.now());
  }

  /**
   * Runs {@code task} on the loop, in its poll phase. Safe from any thread. An accepted task runs
   * exactly once, at the latest during {@link #close}. To make a loop wait for tasks that are yet
   * to come, hold a {@link #keepAlive}.
   *
   * @throws RejectedExecutionException if the loop is closed or {@linkplain Builder#maxPostedTasks
   *     too many tasks} are waiting
   */
  @Override
  public void execute(Runnable task) {
    inbox.post(
        turn.isMine()
            ? observation.caused(CallbackKind.POSTED, locals.bind(task))
            : requireNonNull(task));
  }

  /** Runs {@code callback} right after the current one, ahead of promise jobs and every phase. */
  public void nextTick(Runnable callback) {
    dispatcher.addTick(admit(callback));
  }

  /** Runs {@code callback} as a promise job. */
  public void queueMicrotask(Runnable callback) {
    dispatcher.addJob(admit(callback));
  }

  /** Runs {@code callback} in the next check phase, after I/O has been polled. */
  public Immediate setImmediate(Runnable callback) {
    return immediates.add(new Immediate(this, admit(callback)));
  }

  /** Runs {@code callback} once, never early. A delay outside 1..2147483647 becomes 1. */
  public Timeout setTimeout(Runnable callback, long millis) {
    return new Timeout(this, admit(callback), Timers.nodeDelay(millis), 0).refresh();
  }

  /** As {@link #setTimeout(Runnable, long)}; {@link #timer} has no upper or lower limit. */
  public Timeout setTimeout(Runnable callback, Duration delay) {
    return setTimeout(callback, Timers.millis(delay));
  }

  /**
   * Runs {@code callback} repeatedly, each period counted from the start of the run before. A
   * period outside 1..2147483647 becomes 1.
   */
  public Timeout setInterval(Runnable callback, long millis) {
    long period = Timers.nodeDelay(millis);
    return new Timeout(this, admit(callback), period, period).refresh();
  }

  /** As {@link #setInterval(Runnable, long)}. */
  public Timeout setInterval(Runnable callback, Duration period) {
    return setInterval(callback, Timers.millis(period));
  }

  /** A promise fulfilled after {@code delay}. Cancelling it clears its timer. */
  public Promise<@Nullable Void> delay(Duration delay) {
    turn.checkOpen();
    Deferred<@Nullable Void> elapsed = new Deferred<>(this);
    Timeout timeout = Timeout.after(this, delay, () -> elapsed.resolve(null));
    elapsed.onCancel(timeout::clear);
    return elapsed.promise();
  }

  /** Creates a stopped timer handle, which can be restarted with any delay. */
  public Timer timer(Runnable callback) {
    return new Timer(this, admit(callback));
  }

  /** Starts a handle that runs in every idle phase. While one is active, poll does not wait. */
  public PhaseHandle idle(Runnable callback) {
    return new PhaseHandle(this, phases.idle, admit(callback)).start();
  }

  /** Starts a handle that runs just before every poll. */
  public PhaseHandle prepare(Runnable callback) {
    return new PhaseHandle(this, phases.prepare, admit(callback)).start();
  }

  /** Starts a handle that runs in every check phase, after the immediates. */
  public PhaseHandle check(Runnable callback) {
    return new PhaseHandle(this, phases.check, admit(callback)).start();
  }

  /** A handle that only keeps the loop alive, typically for tasks from other threads. */
  public Handle keepAlive() {
    return new KeepAlive(this, "KeepAlive");
  }

  /** The handles that have not been closed, oldest first. */
  public List<Handle> handles() {
    turn.check();
    return liveness.openHandles();
  }

  /** The file system: calls that run on the thread pool, and their blocking twins. */
  public AsyncFiles files() {
    turn.checkOpen();
    if (files == null) {
      files = FilesAccess.INSTANCE.get().create(this);
    }
    return files;
  }

  /**
   * Runs {@code work} on the thread pool. {@link Promise#cancel} withdraws it if it has not begun.
   */
  public <T extends @Nullable Object> Promise<T> queueWork(Callable<? extends T> work) {
    return services.onPool(WorkKind.USER, "queueWork", null, work);
  }

  /**
   * Runs {@code body} as JavaScript runs an async function: at once, up to its first {@link
   * Promise#await}, and from then on as promise jobs. While it runs, nothing else on the loop does.
   */
  public <T extends @Nullable Object> Promise<T> async(Callable<? extends T> body) {
    turn.check();
    return Coroutine.start(this, body);
  }

  /** As {@link #async(Callable)}, for a body that returns nothing. */
  public Promise<@Nullable Void> async(Action body) {
    return this.<@Nullable Void>async(
        () -> {
          body.run();
          return null;
        });
  }

  /**
   * Takes the exceptions that callbacks throw, so that the loop carries on. If the handler itself
   * throws, {@link #run} does.
   */
  public void onUncaughtException(Consumer<? super Throwable> handler) {
    turn.check();
    dispatcher.onUncaught(requireNonNull(handler));
  }

  /**
   * Takes the reasons of promises that are rejected and still have no handler when ticks and
   * promise jobs have drained. By default each is an uncaught {@link UnhandledRejectionException}.
   */
  public void onUnhandledRejection(Consumer<? super Throwable> handler) {
    turn.check();
    dispatcher.onUnhandled(requireNonNull(handler));
  }

  /** The back end in use. */
  public BackendKind backend() {
    return backend.kind();
  }

  /**
   * Frees every thread and descriptor of the loop. Posted tasks run, open handles close with their
   * callbacks, pool work is cancelled or awaited, and timers and immediates are dropped. Any thread
   * may close a loop that is not running; from a callback, use {@link #stop}.
   */
  @Override
  public void close() {
    if (turn.beginClose()) {
      Shutdown.of(this);
    }
  }

  private boolean run(Phases.Mode mode) {
    turn.beginRun();
    Locals.Values outer = locals.swap(null);
    observation.runStarted();
    try {
      return phases.run(mode);
    } catch (Dispatcher.Fatal fatal) {
      throw fatal.rethrowCause();
    } finally {
      observation.runEnded();
      locals.swap(outer);
      turn.endRun();
    }
  }

  private Runnable admit(Runnable callback) {
    turn.checkOpen();
    return locals.bind(callback);
  }

  /** The body of an {@link #async(Action)} function. */
  @FunctionalInterface
  public interface Action {
    void run() throws Exception;
  }

  /** Settings for a new loop. A builder can make any number of them. */
  public static final class Builder {
    private final @Nullable Simulator simulator;
    private Microtasks microtasks = Microtasks.PER_CALLBACK;
    private @Nullable BackendKind backend;
    private @Nullable Integer threadPoolSize;
    private int maxPostedTasks = 1 << 20;

    private Builder(@Nullable Simulator simulator) {
      this.simulator = simulator;
    }

    public Builder microtasks(Microtasks microtasks) {
      this.microtasks = requireNonNull(microtasks);
      return this;
    }

    /** The default is {@code GYRE_BACKEND}, else epoll where it can be used, else nio. */
    public Builder backend(BackendKind backend) {
      if (simulator != null && backend != BackendKind.SIM) {
        throw new IllegalArgumentException("A simulated host cannot have a loop on " + backend);
      }
      this.backend = requireNonNull(backend);
      return this;
    }

    /** From 1 to 1024. The default is {@code UV_THREADPOOL_SIZE}, else 4. */
    public Builder threadPoolSize(int threads) {
      if (threads < 1 || threads > BackendChoice.MAX_POOL_SIZE) {
        throw new IllegalArgumentException("The pool takes 1 to 1024 threads, not " + threads);
      }
      this.threadPoolSize = threads;
      return this;
    }

    /** How many tasks may wait for the next poll phase. The default is 1,048,576. */
    public Builder maxPostedTasks(int tasks) {
      if (tasks < 1) {
        throw new IllegalArgumentException("maxPostedTasks must be positive, not " + tasks);
      }
      this.maxPostedTasks = tasks;
      return this;
    }

    public EventLoop build() {
      EventLoop loop = new EventLoop(this);
      if (simulator != null) {
        simulator.adopt(loop, new LoopStepping(loop));
      }
      return loop;
    }
  }
}
