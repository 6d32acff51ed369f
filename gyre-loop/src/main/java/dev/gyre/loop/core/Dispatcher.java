package dev.gyre.loop.core;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.spi.GuestJobs;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs callbacks, the ticks and promise jobs that follow them, and reports what they throw. */
public final class Dispatcher {
  private final boolean drainsPerCallback;
  private final Observation observation;
  private final MicrotaskQueue ticks = new MicrotaskQueue();
  private final MicrotaskQueue jobs = new MicrotaskQueue();
  private final Queue<Supplier<@Nullable Throwable>> rejected = new ArrayDeque<>();
  private GuestJobs[] guests = {};
  private @Nullable Consumer<? super Throwable> uncaughtHandler;
  private Consumer<? super Throwable> unhandledHandler;
  private Predicate<Throwable> expectedRejection = _ -> false;

  Dispatcher(
      boolean drainsPerCallback, Observation observation, Consumer<Throwable> unhandledHandler) {
    this.drainsPerCallback = drainsPerCallback;
    this.observation = observation;
    this.unhandledHandler = unhandledHandler;
  }

  public void addTick(Runnable tick) {
    ticks.add(observation.caused(CallbackKind.TICK, tick));
  }

  public void addJob(Runnable job) {
    jobs.add(observation.caused(CallbackKind.PROMISE_JOB, job));
  }

  /** Asked at the end of the next drain; it gives null if the rejection has a handler by then. */
  public void addRejected(Supplier<@Nullable Throwable> unhandledReason) {
    rejected.add(unhandledReason);
  }

  void addGuest(GuestJobs guest) {
    guests = Arrays.copyOf(guests, guests.length + 1);
    guests[guests.length - 1] = guest;
  }

  void removeGuest(GuestJobs guest) {
    guests = Arrays.stream(guests).filter(other -> !other.equals(guest)).toArray(GuestJobs[]::new);
  }

  public void onUncaught(Consumer<? super Throwable> handler) {
    uncaughtHandler = handler;
  }

  public void onUnhandled(Consumer<? super Throwable> handler) {
    unhandledHandler = handler;
  }

  void expectRejections(Predicate<Throwable> reasons) {
    expectedRejection = reasons;
  }

  void invoke(CallbackKind kind, Runnable callback) {
    invoke(kind, null, null, callback);
  }

  void invoke(
      CallbackKind kind, @Nullable Cause cause, @Nullable Object subject, Runnable callback) {
    call(kind, cause, subject, callback);
    endCallback();
  }

  /** As {@link #invoke}. A call site of its own lets the JVM inline a stream of like tasks. */
  void invokePosted(Runnable task) {
    if (observation.observer != null) {
      call(CallbackKind.POSTED, null, null, task);
    } else {
      try {
        task.run();
      } catch (Throwable thrown) {
        uncaught(thrown);
      }
    }
    endCallback();
  }

  boolean isDrained() {
    return ticks.isEmpty() && jobs.isEmpty() && rejected.isEmpty();
  }

  void endPhase() {
    if (!drainsPerCallback) {
      drain();
    }
  }

  /** All ticks, then all promise jobs, until both are empty; only then unhandled rejections. */
  void drain() {
    do {
      runTicks();
      do {
        runJobs();
        for (GuestJobs guest : guests) {
          runJobsOf(guest);
        }
      } while (!jobs.isEmpty());
    } while (!ticks.isEmpty() || reportRejections());
  }

  /** Runs a callback without the drain that would follow it. */
  void call(CallbackKind kind, @Nullable Cause cause, @Nullable Object subject, Runnable callback) {
    LoopObserver observer = observation.observer;
    if (observer == null) {
      call(callback);
      return;
    }
    Cause known = callback instanceof Observation.Caused caused ? caused.cause() : cause;
    observation.running(kind, known);
    observer.callbackStarted(kind, known, subject);
    try {
      call(callback);
    } finally {
      observer.callbackEnded();
    }
  }

  private void endCallback() {
    if (drainsPerCallback && (guests.length > 0 || !isDrained())) {
      drain();
    }
  }

  private void runJobsOf(GuestJobs guest) {
    LoopObserver observer = observation.observer;
    if (observer == null) {
      guest.runJobs();
      return;
    }
    observer.callbackStarted(CallbackKind.GUEST_JOBS, null, null);
    try {
      guest.runJobs();
    } finally {
      observer.callbackEnded();
    }
  }

  private void call(Runnable callback) {
    try {
      callback.run();
    } catch (Throwable thrown) {
      uncaught(thrown);
    }
  }

  /** With a call site of its own, as {@link #invokePosted} has. */
  private void runTicks() {
    for (Runnable tick = ticks.poll(); tick != null; tick = ticks.poll()) {
      if (observation.observer != null) {
        call(CallbackKind.TICK, null, null, tick);
        continue;
      }
      try {
        tick.run();
      } catch (Throwable thrown) {
        uncaught(thrown);
      }
    }
  }

  /** Most jobs are reactions, which need no interface call. */
  private void runJobs() {
    for (Runnable job = jobs.poll(); job != null; job = jobs.poll()) {
      if (observation.observer != null || !(job instanceof Job reaction)) {
        call(CallbackKind.PROMISE_JOB, null, null, job);
        continue;
      }
      try {
        reaction.run();
      } catch (Throwable thrown) {
        uncaught(thrown);
      }
    }
  }

  /** Returns whether anything ran that could have queued more ticks or jobs. */
  private boolean reportRejections() {
    boolean reported = false;
    for (int left = rejected.size(); left > 0; left--) {
      Throwable reason = rejected.remove().get();
      if (reason != null && !expectedRejection.test(reason)) {
        reported = true;
        call(() -> unhandledHandler.accept(reason));
      }
    }
    for (GuestJobs guest : guests) {
      reported |= guest.reportRejections();
    }
    return reported;
  }

  private void uncaught(Throwable thrown) {
    if (thrown instanceof Fatal fromNestedCallback) {
      throw fromNestedCallback;
    }
    if (uncaughtHandler == null) {
      throw new Fatal(thrown);
    }
    try {
      uncaughtHandler.accept(thrown);
    } catch (Throwable fromHandler) {
      throw new Fatal(fromHandler);
    }
  }

  /**
   * Unwinds the phases to whoever ran the loop. Every queue drops an entry before running it, so
   * each is consistent wherever this passes.
   */
  static final class Fatal extends Error {
    private static final long serialVersionUID = 1;

    private final Throwable thrown;

    private Fatal(Throwable thrown) {
      super(null, null, false, false);
      this.thrown = thrown;
    }

    Throwable thrown() {
      return thrown;
    }

    RuntimeException rethrowCause() {
      throw Failures.unchecked(thrown);
    }
  }
}
