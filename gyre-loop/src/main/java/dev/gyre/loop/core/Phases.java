package dev.gyre.loop.core;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.Operation;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.observe.PollCounts;
import java.util.ArrayDeque;
import java.util.Queue;

/** The iteration itself. Each phase works on a snapshot of its queue, so none starves the next. */
public final class Phases {
  private static final int MAX_PENDING_PASSES = 8;

  /** How long a run goes on. */
  public enum Mode {
    UNTIL_DONE,
    ONCE,
    NO_WAIT
  }

  final Queue<Runnable> pending = new ArrayDeque<>();
  public final PhaseHooks idle = new PhaseHooks();
  public final PhaseHooks prepare = new PhaseHooks();
  public final PhaseHooks check = new PhaseHooks();
  final Queue<Runnable> closing = new ArrayDeque<>();

  private final Backend backend;
  private final Dispatcher dispatcher;
  private final Liveness liveness;
  private final Timers timers;
  private final Immediates immediates;
  private final Inbox inbox;
  private final Observation observation;

  /**
   * The time spent waiting; or during a wait, the complement of the time not spent so. One field,
   * so that another thread reads a consistent value.
   */
  private volatile long idleTime;

  private long iterations;
  private long events;
  private long eventsWaiting;
  private volatile boolean stopping;
  private boolean hasRunOut;

  Phases(Core core) {
    backend = core.backend;
    dispatcher = core.dispatcher;
    liveness = core.liveness;
    timers = core.timers;
    immediates = core.immediates;
    inbox = core.inbox;
    observation = core.observation;
  }

  boolean run(Mode mode) {
    dispatcher.drain();
    if (mode == Mode.UNTIL_DONE && isAlive() && !stopping) {
      runTimers();
    }
    while (isAlive() && !stopping) {
      iterate(mode);
      if (mode != Mode.UNTIL_DONE) {
        break;
      }
    }
    hasRunOut = mode == Mode.UNTIL_DONE && !stopping;
    stopping = false;
    return isAlive();
  }

  /** Whether the last run ended because nothing was alive. */
  boolean hasRunOut() {
    return hasRunOut;
  }

  private void iterate(Mode mode) {
    // A single iteration that has already run a callback owes its caller no wait for another.
    boolean mayWait = mode == Mode.UNTIL_DONE || (mode == Mode.ONCE && pending.isEmpty());
    iterations++;
    observation.iterationStarted();
    runPending();
    runHandles(Phase.IDLE, idle);
    runHandles(Phase.PREPARE, prepare);
    poll(mayWait ? pollTimeout() : 0);
    for (int pass = 0; pass < MAX_PENDING_PASSES && !pending.isEmpty(); pass++) {
      runPending();
    }
    runCheck();
    runClosing();
    runTimers();
  }

  public void stop() {
    stopping = true;
    backend.wakeUp();
  }

  public boolean isAlive() {
    return liveness.isHeld() || !pending.isEmpty() || !closing.isEmpty() || !inbox.isEmpty();
  }

  long idleNanos() {
    long state = idleTime;
    return state >= 0 ? state : timers.elapsed() - ~state;
  }

  PollCounts counts() {
    return new PollCounts(iterations, events, eventsWaiting);
  }

  boolean isStopping() {
    return stopping;
  }

  long pollTimeout() {
    boolean workWaits =
        !pending.isEmpty()
            || !idle.isEmpty()
            || immediates.anyReferenced()
            || !closing.isEmpty()
            || !inbox.isEmpty();
    return stopping || workWaits || !liveness.isHeld() ? 0 : timers.untilNext();
  }

  void poll(long timeoutNanos) {
    awaitEvents(timeoutNanos);
    for (Operation done = backend.nextCompleted(); done != null; done = backend.nextCompleted()) {
      events++;
      eventsWaiting += timeoutNanos == 0 ? 1 : 0;
      complete(done);
    }
    inbox.takePosted();
    for (Runnable task = inbox.nextTaken(); task != null; task = inbox.nextTaken()) {
      dispatcher.invokePosted(task);
    }
    dispatcher.endPhase();
  }

  void runPending() {
    runQueued(Phase.PENDING, CallbackKind.PENDING, pending);
  }

  void runClosing() {
    backend.finishClosing();
    runQueued(Phase.CLOSE, CallbackKind.CLOSE, closing);
  }

  private void awaitEvents(long timeoutNanos) {
    LoopObserver observer = observation.observer;
    if (observer != null) {
      observer.phaseStarted(Phase.POLL);
      observer.waitStarted(timeoutNanos);
    }
    // Fresh if the poll may wait: working out its timeout has just read the clock.
    if (timeoutNanos == 0) {
      backend.poll(0);
      timers.updateTime();
    } else {
      long busy = timers.now() - idleTime;
      idleTime = ~busy;
      try {
        backend.poll(timeoutNanos);
      } finally {
        idleTime = timers.updateTime() - busy;
      }
    }
    if (observer != null) {
      observer.waitEnded();
    }
  }

  private void complete(Operation done) {
    if (done.completion instanceof PoolRequest<?> job) {
      dispatcher.invoke(CallbackKind.POOL, job.cause(), job, job);
    } else {
      Registration owner =
          done instanceof ChannelOperation io ? observation.ownerOf(io.channel) : null;
      dispatcher.invoke(
          CallbackKind.IO,
          owner == null ? null : owner.cause,
          owner == null ? null : owner.handle,
          done.completion);
    }
  }

  private void runQueued(Phase phase, CallbackKind kind, Queue<Runnable> queue) {
    if (!queue.isEmpty()) {
      observation.phaseStarted(phase);
    }
    for (int left = queue.size(); left > 0; left--) {
      dispatcher.invoke(kind, queue.remove());
    }
    dispatcher.endPhase();
  }

  private void runCheck() {
    if (!immediates.isEmpty() || !check.isEmpty()) {
      observation.phaseStarted(Phase.CHECK);
    }
    immediates.runQueued();
    check.run(dispatcher);
    dispatcher.endPhase();
  }

  private void runHandles(Phase phase, PhaseHooks handles) {
    if (!handles.isEmpty()) {
      observation.phaseStarted(phase);
    }
    handles.run(dispatcher);
    dispatcher.endPhase();
  }

  private void runTimers() {
    timers.runDue();
    dispatcher.endPhase();
  }
}
