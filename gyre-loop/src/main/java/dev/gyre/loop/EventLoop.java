package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.backend.Channel;
import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.core.BackendChoice;
import dev.gyre.loop.core.Core;
import dev.gyre.loop.core.Locals;
import dev.gyre.loop.core.Phases;
import dev.gyre.loop.core.TimerEntry;
import dev.gyre.loop.core.Timers;
import dev.gyre.loop.fs.AsyncFiles;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.spi.BackendSource;
import dev.gyre.loop.spi.NamedWork;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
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
  final Core core;
  private final PoolSpec workPool;
  private @Nullable AsyncFiles files;

  private EventLoop(Builder settings) {
    int threads =
        settings.threadPoolSize != null
            ? settings.threadPoolSize
            : BackendChoice.poolSize(System.getenv("UV_THREADPOOL_SIZE"));
    workPool = PoolSpec.ofDefaults("work", threads);
    core =
        new Core(
            settings.name,
            new Locals(settings.carrier),
            BackendChoice.open(settings.backend, threads, settings.simulator),
            settings.microtasks == Microtasks.PER_CALLBACK,
            settings.maxPostedTasks,
            reason -> {
              throw new UnhandledRejectionException(reason);
            });
    core.poolNames.add(workPool.name());
  }

  /** Creates a loop with the default settings. */
  public static EventLoop create() {
    return builder().build();
  }

  public static Builder builder() {
    return new Builder(null, _ -> {});
  }

  /**
   * Runs until nothing keeps the loop alive, or until {@link #stop}.
   *
   * <p>An exception that no {@linkplain #onUncaughtException handler} takes is thrown from here. No
   * work is lost by that: the loop can be run again.
   */
  public void run() {
    core.run(Phases.Mode.UNTIL_DONE);
  }

  /** Runs one iteration, waiting for an event if none is due. Returns {@link #isAlive}. */
  public boolean runOnce() {
    return core.run(Phases.Mode.ONCE);
  }

  /** Runs one iteration without waiting. Returns {@link #isAlive}. */
  public boolean runNoWait() {
    return core.run(Phases.Mode.NO_WAIT);
  }

  /** Makes the current or next run return once its iteration ends. Safe from any thread. */
  public void stop() {
    core.phases.stop();
  }

  /** Whether {@link #run} has anything to wait for. */
  public boolean isAlive() {
    core.turn.check();
    return core.phases.isAlive();
  }

  /** The loop's cached time since its creation, updated around each poll and by arming a timer. */
  public Duration now() {
    core.turn.check();
    return Duration.ofNanos(core.timers.now());
  }

  /** The wall clock, to the millisecond. In a simulation it shows virtual time. */
  public InstantSource clock() {
    return () -> Instant.ofEpochMilli(core.backend.epochMillis());
  }

  /** What findings call the loop: its {@linkplain Builder#name name}, or else its thread's. */
  public String name() {
    return core.name();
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
    core.inbox.post(
        core.turn.isMine()
            ? core.observation.caused(CallbackKind.POSTED, core.locals.bind(task))
            : requireNonNull(task));
  }

  /** Runs {@code callback} right after the current one, ahead of promise jobs and every phase. */
  public void nextTick(Runnable callback) {
    core.dispatcher.addTick(admit(callback));
  }

  /** Runs {@code callback} as a promise job. */
  public void queueMicrotask(Runnable callback) {
    core.dispatcher.addJob(admit(callback));
  }

  /** Runs {@code callback} in the next check phase, after I/O has been polled. */
  public Immediate setImmediate(Runnable callback) {
    return new Immediate(core.immediates.add(admit(callback)));
  }

  /** Runs {@code callback} once, never early. A delay outside 1..2147483647 becomes 1. */
  public Timeout setTimeout(Runnable callback, long millis) {
    return new Timeout(new TimerEntry(core, admit(callback), Timers.nodeDelay(millis), 0).arm());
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
    return new Timeout(new TimerEntry(core, admit(callback), period, period).arm());
  }

  /** As {@link #setInterval(Runnable, long)}. */
  public Timeout setInterval(Runnable callback, Duration period) {
    return setInterval(callback, Timers.millis(period));
  }

  /** A promise fulfilled after {@code delay}. Cancelling it clears its timer. */
  public Promise<@Nullable Void> delay(Duration delay) {
    core.turn.checkOpen();
    Deferred<@Nullable Void> elapsed = new Deferred<>(this);
    TimerEntry timeout = core.timers.after(delay, () -> elapsed.resolve(null));
    elapsed.onCancel(timeout::clear);
    return elapsed.promise();
  }

  /** Creates a stopped timer handle, which can be restarted with any delay. */
  public Timer timer(Runnable callback) {
    return new Timer(this, admit(callback));
  }

  /** Starts a handle that runs in every idle phase. While one is active, poll does not wait. */
  public PhaseHandle idle(Runnable callback) {
    return new PhaseHandle(this, core.phases.idle, admit(callback)).start();
  }

  /** Starts a handle that runs just before every poll. */
  public PhaseHandle prepare(Runnable callback) {
    return new PhaseHandle(this, core.phases.prepare, admit(callback)).start();
  }

  /** Starts a handle that runs in every check phase, after the immediates. */
  public PhaseHandle check(Runnable callback) {
    return new PhaseHandle(this, core.phases.check, admit(callback)).start();
  }

  /** A handle that only keeps the loop alive, typically for tasks from other threads. */
  public Handle keepAlive() {
    return new KeepAlive(this);
  }

  /** The handles that have not been closed, oldest first. */
  public List<Handle> handles() {
    core.turn.check();
    return core.liveness.openHandles().stream().map(Handle.class::cast).toList();
  }

  /** The file system: calls that run on the thread pool, and their blocking twins. */
  public AsyncFiles files() {
    core.turn.checkOpen();
    if (files == null) {
      files = new AsyncFiles(new Key(this, null));
    }
    return files;
  }

  /**
   * Runs {@code work} on the loop's pool named "work", as {@link WorkPool#queueWork} does. Files
   * and look-ups have a pool of their own.
   */
  public <T extends @Nullable Object> Promise<T> queueWork(Callable<? extends T> work) {
    return WorkPool.submit(this, work instanceof NamedWork<?> ? null : workPool, work);
  }

  /**
   * Runs {@code body} as JavaScript runs an async function: at once, up to its first {@link
   * Promise#await}, and from then on as promise jobs. While it runs, nothing else on the loop does.
   */
  public <T extends @Nullable Object> Promise<T> async(Callable<? extends T> body) {
    AsyncFunction<T> function = new AsyncFunction<>(this, body);
    function.start();
    return function.result;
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
   * Whether async functions run on the loop's own thread, which makes an await nearly as cheap as a
   * callback. They do unless the loop itself is on a virtual thread: then each step is handed to
   * another thread, which takes some microseconds.
   */
  public boolean runsAsyncOnItsThread() {
    return !core.turn.owner().isVirtual();
  }

  /**
   * Takes the exceptions that callbacks throw, so that the loop carries on. If the handler itself
   * throws, {@link #run} does.
   */
  public void onUncaughtException(Consumer<? super Throwable> handler) {
    core.turn.check();
    core.dispatcher.onUncaught(requireNonNull(handler));
  }

  /**
   * Takes the reasons of promises that are rejected and still have no handler when ticks and
   * promise jobs have drained. By default each is an uncaught {@link UnhandledRejectionException}.
   */
  public void onUnhandledRejection(Consumer<? super Throwable> handler) {
    core.turn.check();
    core.dispatcher.onUnhandled(requireNonNull(handler));
  }

  /** The back end in use. */
  public BackendKind backend() {
    return core.backend.kind();
  }

  /**
   * Frees every thread and descriptor of the loop. Posted tasks run, open handles close with their
   * callbacks, pool work is cancelled or awaited, and timers and immediates are dropped. Any thread
   * may close a loop that is not running; from a callback, use {@link #stop}.
   */
  @Override
  public void close() {
    core.close();
  }

  private Runnable admit(Runnable callback) {
    core.turn.checkOpen();
    return core.locals.bind(callback);
  }

  /** The body of an {@link #async(Action)} function. */
  @FunctionalInterface
  public interface Action {
    void run() throws Exception;
  }

  /**
   * What it takes to make a handle. Only Gyre's own modules can get one, so programs cannot call
   * the constructors that ask for it.
   */
  public static final class Key {
    final @Nullable Channel channel;
    private final EventLoop loop;

    Key(EventLoop loop, @Nullable Channel channel) {
      this.loop = loop;
      this.channel = channel;
    }

    public EventLoop loop() {
      return loop;
    }
  }

  /** Active from creation to close, and nothing more. */
  private static final class KeepAlive extends Handle {
    KeepAlive(EventLoop loop) {
      super(loop);
      setActive(true);
    }

    @Override
    protected void release() {}
  }

  /** Settings for a new loop. A builder can make any number of them. */
  public static final class Builder {
    private final @Nullable BackendSource simulator;
    private final Consumer<EventLoop> onBuilt;
    private Microtasks microtasks = Microtasks.PER_CALLBACK;
    private @Nullable BackendKind backend;
    private @Nullable Integer threadPoolSize;
    private int maxPostedTasks = 1 << 20;
    private @Nullable String name;
    private Locals.@Nullable Carrier carrier;

    Builder(@Nullable BackendSource simulator, Consumer<EventLoop> onBuilt) {
      this.onBuilt = onBuilt;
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

    /**
     * For each of the two built-in pools, from 1 to 1024. The default is {@code
     * UV_THREADPOOL_SIZE}, else 4.
     */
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

    public Builder name(String name) {
      this.name = requireNonNull(name);
      return this;
    }

    /** Adds a carrier of context. A loop with none pays nothing for this. */
    public <T extends @Nullable Object> Builder carry(ContextCarrier<T> added) {
      requireNonNull(added);
      Locals.Carrier last =
          () -> {
            T context = added.capture();
            return () -> added.install(context);
          };
      carrier = carrier == null ? last : carrier.and(last);
      return this;
    }

    public EventLoop build() {
      EventLoop loop = new EventLoop(this);
      onBuilt.accept(loop);
      return loop;
    }
  }
}
