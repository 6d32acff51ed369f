package dev.gyre.sim.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.door.LoopDoor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs users' pool jobs, one at a time, as virtual threads that the simulation's thread carries. A
 * job that blocks until another job or the loop acts is set aside, and goes on once it is released.
 *
 * <p>A job that waits for the real world must be waited for instead, or virtual time would run on
 * without it. Only waiting tells the two apart, so the places that have proved to be of the first
 * kind are remembered.
 */
public final class JobThreads {
  private static final Duration FOR_THE_REAL_WORLD = Duration.ofMillis(250);

  /** The JDK hands over a monitor or a socket's data through a thread of its own. */
  private static final Duration FOR_A_HAND_OVER = Duration.ofMillis(25);

  private static final Duration AT_MOST = Duration.ofSeconds(10);
  private static final int MAX_PLACES = 4096;
  private static final Set<List<StackTraceElement>> RELEASED_WITHIN = ConcurrentHashMap.newKeySet();

  private final List<Job> blocked = new ArrayList<>();
  private final Semaphore anyWoken = new Semaphore(0);
  private volatile @Nullable Thread running;
  private boolean hasJobRun;

  /** Safe from any thread. */
  public boolean isInJob() {
    return Thread.currentThread().equals(running);
  }

  /** What the jobs that are set aside are called. */
  public List<String> blocked() {
    return blocked.stream().map(job -> job.name.toString()).toList();
  }

  /** Lets the jobs go on that have been released since the last call. */
  public void resumeReleased() {
    boolean isAfterJob = hasJobRun;
    hasJobRun = false;
    for (Job job : blocked.isEmpty() ? List.<Job>of() : List.copyOf(blocked)) {
      Thread.State state = job.thread.getState();
      boolean mayBeComing =
          state == Thread.State.RUNNABLE
              || (state == Thread.State.BLOCKED && (isAfterJob || state != job.lastState))
              || (isAfterJob && job.isAtSocket);
      job.lastState = state;
      if (acquire(job.woken, mayBeComing ? FOR_A_HAND_OVER : Duration.ZERO)) {
        if (!job.isAtSocket && job.isReleasedWithin && RELEASED_WITHIN.size() < MAX_PLACES) {
          RELEASED_WITHIN.add(job.place);
        }
        blocked.remove(job);
        drive(job);
      }
    }
  }

  /** Whether {@link #resumeReleased} should be called again before time moves on. */
  public boolean isUnsettled() {
    return !blocked.isEmpty()
        && (hasJobRun || blocked.stream().anyMatch(job -> job.woken.availablePermits() > 0));
  }

  /** For when nothing else can happen. Returns false if no job will be released. */
  public boolean awaitRelease() {
    anyWoken.drainPermits();
    boolean willEnd =
        blocked.stream()
            .anyMatch(job -> job.isAtSocket || job.thread.getState() == Thread.State.TIMED_WAITING);
    return !blocked.isEmpty()
        && (isUnsettled()
            || acquire(anyWoken, AT_MOST)
            || (willEnd && !Thread.currentThread().isInterrupted()));
  }

  /** {@code then} runs when the body has ended, which may be in a later call. */
  Job start(Object name, Runnable body, boolean isInterrupted, Runnable then) {
    Job job = new Job(name, body, then);
    job.thread.start();
    if (isInterrupted) {
      job.thread.interrupt();
    }
    drive(job);
    return job;
  }

  /** Interrupts a job that is set aside, and gives it time to end. */
  void finish(Job job) {
    job.thread.interrupt();
    while (blocked.remove(job) && acquire(job.woken, AT_MOST)) {
      drive(job);
    }
  }

  private void drive(Job job) {
    hasJobRun = true;
    do {
      mount(job);
      if (!job.thread.isAlive()) {
        job.then.run();
        return;
      }
    } while (job.woken.tryAcquire() || outwait(job));
    job.lastState = job.thread.getState();
    blocked.add(job);
  }

  private static boolean outwait(Job job) {
    job.place = List.of(job.thread.getStackTrace());
    job.isAtSocket = job.isIn("sun.nio.ch.Poller", "poll");
    if (job.isIn("java.lang.VirtualThread", "sleepNanos")) {
      job.woken.acquireUninterruptibly();
      return true;
    }
    return !RELEASED_WITHIN.contains(job.place) && acquire(job.woken, FOR_THE_REAL_WORLD);
  }

  /** The carrier is borrowed, so its interrupt status is kept apart from the job's. */
  private void mount(Job job) {
    boolean wasInterrupted = Thread.interrupted();
    running = job.thread;
    try {
      Runnable mount = requireNonNull(job.mount);
      if (Thread.currentThread().isVirtual()) {
        CompletableFuture.runAsync(mount, task -> Thread.ofPlatform().daemon().start(task)).join();
      } else {
        mount.run();
      }
    } finally {
      running = null;
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static boolean acquire(Semaphore permits, Duration patience) {
    try {
      return permits.tryAcquire() || permits.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** One job's thread, and the scheduler of that thread. */
  final class Job implements Executor {
    private final Object name;
    private final Runnable then;
    private final Thread thread;
    private final Thread carrier = Thread.currentThread();
    private final Semaphore woken = new Semaphore(0);
    private @Nullable Runnable mount;
    private List<StackTraceElement> place = List.of();
    private Thread.State lastState = Thread.State.NEW;
    private boolean isAtSocket;
    private volatile boolean isReleasedWithin;

    private Job(Object name, Runnable body, Runnable then) {
      this.name = name;
      this.then = then;
      thread = LoopDoor.threadsScheduledBy(this).name("gyre-sim-job").unstarted(body);
    }

    /** For the JDK, whenever a thread with this scheduler can run. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public void execute(Runnable task) {
      if (mount == null) {
        mount = task;
      } else if (task != mount) {
        LoopDoor.usualScheduler().execute(task);
      } else {
        Thread releaser = Thread.currentThread();
        isReleasedWithin =
            releaser.equals(carrier)
                || isInJob()
                || releaser.getName().equals("VirtualThread-unblocker");
        woken.release();
        anyWoken.release();
      }
    }

    private boolean isIn(String type, String method) {
      return place.stream()
          .anyMatch(
              frame -> frame.getClassName().equals(type) && frame.getMethodName().equals(method));
    }
  }
}
