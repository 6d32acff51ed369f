package dev.gyre.node.worker;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.access.Simulated;
import dev.gyre.node.engine.Unwind;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A thread with a loop and a program of its own, both freed before it ends. */
public final class WorkerThread {
  /** {@code failure} is what went wrong in Java; the program reports its own errors. */
  public record Outcome(int exitCode, @Nullable Throwable failure) {}

  /** Node's exit code for a worker that was terminated, or that failed. */
  public static final int STOPPED = 1;

  private static final long REPEAT_MILLIS = 20;

  /** Longer than the loop itself waits for its pool. */
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

  private final @Nullable Simulated simulated;
  private final Thread.Builder.OfPlatform builder;
  private final Runnable body;
  private Runnable join = () -> {};
  private final CountDownLatch finished = new CountDownLatch(1);

  // Guarded by this.
  private @Nullable WorkerProgram running;
  private boolean stopping;

  /** {@code onExit} runs on the thread, last of all. */
  public WorkerThread(
      @Nullable Simulated simulated,
      Thread.Builder.OfPlatform thread,
      EventLoop.Builder loop,
      Function<EventLoop, WorkerProgram> program,
      Consumer<Outcome> onExit) {
    this.simulated = simulated;
    builder = thread;
    body = () -> onExit.accept(run(loop, program));
  }

  public void start() {
    if (simulated != null) {
      join = simulated.start(builder, body);
    } else {
      Thread thread = builder.start(body);
      join = () -> join(thread);
    }
  }

  /** From any thread. */
  public synchronized void stop() {
    if (!stopping) {
      stopping = true;
      terminate();
      // A simulated one is waiting, so it cannot miss the first time.
      if (simulated == null) {
        Thread.ofVirtual().name("gyre-worker-stop").start(this::insist);
      }
    }
  }

  /** Returns even if the thread is in a system call that never does. */
  public void join() {
    join.run();
  }

  private static void join(Thread thread) {
    try {
      if (!thread.join(TIME_TO_FINISH)) {
        System.getLogger("dev.gyre.node")
            .log(Level.WARNING, "{0} was told to stop, and is still busy", thread.getName());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** As {@link WorkerProgram#loopTimes}; zero before and after the program. */
  public synchronized List<Long> loopTimes() {
    return running == null ? List.of(0L, 0L) : running.loopTimes();
  }

  private Outcome run(EventLoop.Builder builder, Function<EventLoop, WorkerProgram> factory) {
    try (EventLoop loop = builder.build();
        WorkerProgram program = factory.apply(loop)) {
      try {
        return new Outcome(admit(program) ? program.run() : STOPPED, null);
      } finally {
        admit(null);
      }
    } catch (Unwind _) {
      return new Outcome(STOPPED, null);
    } catch (RuntimeException | Error failure) {
      return new Outcome(STOPPED, failure);
    } finally {
      finished.countDown();
    }
  }

  /** False if it must not run. */
  private synchronized boolean admit(@Nullable WorkerProgram program) {
    running = program;
    return !stopping;
  }

  private synchronized void terminate() {
    if (running != null) {
      running.terminate();
    }
  }

  private void insist() {
    try {
      while (!finished.await(REPEAT_MILLIS, TimeUnit.MILLISECONDS)) {
        terminate();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
