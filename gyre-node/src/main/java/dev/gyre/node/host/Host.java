package dev.gyre.node.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.node.access.Hosting;
import dev.gyre.node.access.Permissions;
import dev.gyre.node.access.Simulated;
import dev.gyre.node.engine.JsRealm;
import dev.gyre.node.engine.JsThrow;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Unwind;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the bindings of one program share, and the one way from the loop into its JavaScript. */
public final class Host {
  /** Node's exit code for an 'uncaughtException' listener that throws. */
  private static final int HANDLER_FAILED = 7;

  public final EventLoop loop;
  public final JsRealm realm;
  public final OutputStream stdout;
  public final OutputStream stderr;
  public final Hosting hosting;
  public final Permissions permissions;
  public final boolean isWorker;

  /** When the program began, and when its loop first ran or else null, on the back end's clock. */
  public final long startedAt;

  public volatile @Nullable Long loopStartedAt;

  volatile boolean stopRejects;

  private final Supplier<WorkingDirectory> directory;
  private final Set<Runnable> releases = new LinkedHashSet<>();
  private final PromiseJobs jobs = new PromiseJobs(this);
  private @Nullable ProgramStack stack;
  private @Nullable JsValue lifecycle;
  private Runnable onExit;
  private volatile boolean exited;
  private volatile int exitCode;
  private final AtomicInteger stops = new AtomicInteger();

  public Host(
      EventLoop loop,
      JsRealm realm,
      boolean isWorker,
      Supplier<WorkingDirectory> directory,
      OutputStream stdout,
      OutputStream stderr,
      Hosting hosting) {
    this.hosting = hosting;
    permissions = hosting.permissions();
    onExit = loop::stop;
    this.loop = loop;
    this.realm = realm;
    this.isWorker = isWorker;
    this.directory = directory;
    this.stdout = stdout;
    this.stderr = stderr;
    startedAt = LoopDoor.forHandles(loop).backend().nanoTime();
  }

  /** What follows process.exit or an uncaught error, in place of stopping the loop. */
  public void onExit(Runnable action) {
    onExit = action;
  }

  /**
   * Joins the loop's drain. {@code lifecycle} is what internal/lifecycle.js exports. Time spent in
   * the {@code loaders} is warming up, which a watchdog forgives.
   */
  public void start(JsValue lifecycle, List<Class<?>> loaders) {
    this.lifecycle = lifecycle;
    realm.trackRejections(jobs);
    realm.onDynamicImport(lifecycle.get("importModule"));
    LoopDoor.forGuests(loop).join(jobs);
    Inspection inspection = LoopDoor.forObservers(loop);
    if (inspection.isObserved()) {
      stack = new ProgramStack(realm, loaders);
      inspection.setGuest(stack);
    }
  }

  /** Leaves the loop, and frees what the program holds. Callbacks still queued do nothing. */
  public void detach() {
    exited = true;
    LoopDoor.forGuests(loop).leave(jobs);
    List.copyOf(releases).forEach(Runnable::run);
    releases.clear();
  }

  /** Closes the handle with the program, which may end before its loop does. */
  public <H extends Handle> H own(H handle) {
    Runnable release = handle::close;
    atClose(release);
    handle.onClose(() -> notAtClose(release));
    return handle;
  }

  /** As {@link #own}, for what is not a handle. {@code release} must not throw. */
  public void atClose(Runnable release) {
    releases.add(release);
  }

  public void notAtClose(Runnable release) {
    releases.remove(release);
  }

  /** Runs the loop, unless the program has ended. */
  public void runLoop() {
    if (loopStartedAt == null) {
      loopStartedAt = LoopDoor.forHandles(loop).backend().nanoTime();
    }
    if (!exited) {
      loop.run();
    }
  }

  /** The time since the program started, as the program reads it. */
  public long elapsedNanos() {
    long now = LoopDoor.forHandles(loop).backend().nanoTime();
    Simulated simulated = hosting.simulated();
    return (simulated == null ? now : simulated.shownNanos(now)) - startedAt;
  }

  /** Where the program's own working directory is now. */
  public String cwd() {
    return directory.get().location();
  }

  /** The name by which the program knows its working directory. */
  public String cwdName() {
    return directory.get().name();
  }

  /** Ends the program from any thread: no more of its callbacks begin. */
  public void terminate(int code) {
    if (!exited) {
      exitCode = code;
      exited = true;
    }
    loop.stop();
  }

  /** The nanoseconds since the loop first ran, and how many of them it was idle. */
  public List<Long> loopTimes() {
    Long began = loopStartedAt;
    long idle = LoopDoor.forObservers(loop).idleNanos();
    return List.of(
        began == null ? 0 : LoopDoor.forHandles(loop).backend().nanoTime() - began, idle);
  }

  /**
   * From any thread: JavaScript is being stopped, with no catch or finally, but the program goes
   * on. With {@code rejects}, a promise job that is stopped rejects its promise, so that nobody
   * waits for that for ever.
   */
  public void noteStop(boolean rejects) {
    stopRejects = rejects;
    stops.incrementAndGet();
  }

  /** A module that began to load before the last stop, and has not finished, never will. */
  int stops() {
    return stops.get();
  }

  public boolean hasExited() {
    return exited;
  }

  public int exitCode() {
    return exitCode;
  }

  /** Calls back into the program. What it throws becomes its 'uncaughtException'. */
  public void call(JsValue callback, @Nullable Object... arguments) {
    if (exited) {
      return;
    }
    try {
      callback.call(arguments);
    } catch (JsThrow thrown) {
      uncaught(thrown.value().inContextOf(callback));
    } catch (Unwind _) {
      // The stack is unwound, which is all that it was for.
    }
  }

  /**
   * Calls {@code callback(error)} or {@code callback(undefined, toJs(value))}. It runs as a tick,
   * so that the ticks it queues precede its promise jobs, as they do after any callback.
   */
  public <T extends @Nullable Object> void reply(
      Promise<T> promise, JsValue callback, Function<? super T, ? extends @Nullable Object> toJs) {
    promise.then(
        value -> {
          loop.nextTick(() -> call(callback, null, toJs.apply(value)));
          return true;
        },
        reason -> {
          loop.nextTick(() -> call(callback, JsErrors.translate(reason, hosting)));
          return false;
        });
  }

  /** Makes a synchronous call that may wait for the kernel, in a way that a watchdog can name. */
  public <T extends @Nullable Object> T blocking(String call, String target, Supplier<T> action) {
    ProgramStack watched = stack;
    if (watched == null) {
      return action.get();
    }
    watched.enterBlockingCall(call + " " + target);
    try {
      return action.get();
    } finally {
      watched.leaveBlockingCall();
    }
  }

  /** The loop lends its buffers for one callback, and JavaScript keeps what it is given. */
  public static byte[] copyOf(ByteBuffer data) {
    byte[] copy = new byte[data.remaining()];
    data.get(data.position(), copy);
    return copy;
  }

  /** Null unless the loop is observed. */
  public @Nullable ProgramStack observedStack() {
    return stack;
  }

  /** Waits for another thread, in a way that a watchdog can name and an interrupter can stop. */
  public void await(String call, String target, JsRealm.Wait wait) {
    blocking(
        call,
        target,
        () -> {
          realm.await(wait);
          return true;
        });
  }

  /** As {@link #await}, on a simulated loop, where waiting is what lets the other threads run. */
  public void awaitSimulated(BooleanSupplier isOver, long nanos) {
    Backend clock = LoopDoor.forHandles(loop).backend();
    long began = clock.peekNanoTime();
    for (long left = nanos;
        left > 0 && !isOver.getAsBoolean();
        left = nanos - (clock.peekNanoTime() - began)) {
      requireNonNull(hosting.simulated()).await(() -> exited || isOver.getAsBoolean(), left);
      if (exited) {
        throw new Unwind();
      }
    }
  }

  public void enqueueJob(JsValue job) {
    realm.enqueueJob(job);
    if (stack != null) {
      stack.jobQueued();
    }
  }

  /** Ends the program at once. Throw the result, to unwind without running catch or finally. */
  public Unwind exit(int code) {
    exited = true;
    exitCode = code;
    onExit.run();
    return new Unwind();
  }

  public JsValue lifecycle(String step) {
    return requireNonNull(lifecycle).get(step);
  }

  public void uncaught(JsValue error) {
    try {
      lifecycle("uncaught").inContextOf(error).call(error);
    } catch (JsThrow fromHandler) {
      // Reached only if reporting itself fails, as it does when the stack or heap is exhausted.
      new PrintStream(stderr, true, UTF_8).println(fromHandler.getMessage());
      var _ = exit(HANDLER_FAILED);
    } catch (Unwind _) {
      // As in call.
    }
  }
}
