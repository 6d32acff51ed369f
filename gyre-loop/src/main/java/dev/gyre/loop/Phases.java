package dev.gyre.loop;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.Operation;
import java.util.ArrayDeque;
import java.util.Queue;

/** The iteration itself. Each phase works on a snapshot of its queue, so none starves the next. */
final class Phases {
  private static final int MAX_PENDING_PASSES = 8;

  enum Mode {
    UNTIL_DONE,
    ONCE,
    NO_WAIT
  }

  final Queue<Runnable> pending = new ArrayDeque<>();
  final PhaseHandles idle = new PhaseHandles();
  final PhaseHandles prepare = new PhaseHandles();
  final PhaseHandles check = new PhaseHandles();
  final Queue<Runnable> closing = new ArrayDeque<>();

  private final Backend backend;
  private final Dispatcher dispatcher;
  private final Liveness liveness;
  private final Timers timers;
  private final Immediates immediates;
  private final Inbox inbox;
  private volatile boolean stopping;

  Phases(EventLoop loop) {
    backend = loop.backend;
    dispatcher = loop.dispatcher;
    liveness = loop.liveness;
    timers = loop.timers;
    immediates = loop.immediates;
    inbox = loop.inbox;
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
    stopping = false;
    return isAlive();
  }

  private void iterate(Mode mode) {
    // A single iteration that has already run a callback owes its caller no wait for another.
    boolean mayWait = mode == Mode.UNTIL_DONE || (mode == Mode.ONCE && pending.isEmpty());
    runQueued(pending);
    runHandles(idle);
    runHandles(prepare);
    poll(mayWait ? pollTimeout() : 0);
    for (int pass = 0; pass < MAX_PENDING_PASSES && !pending.isEmpty(); pass++) {
      runQueued(pending);
    }
    immediates.runQueued();
    runHandles(check);
    runQueued(closing);
    runTimers();
  }

  void stop() {
    stopping = true;
    backend.wakeUp();
  }

  boolean isAlive() {
    return liveness.isHeld() || !pending.isEmpty() || !closing.isEmpty() || !inbox.isEmpty();
  }

  private long pollTimeout() {
    boolean workWaits =
        !pending.isEmpty()
            || !idle.isEmpty()
            || immediates.anyReferenced()
            || !closing.isEmpty()
            || !inbox.isEmpty();
    return stopping || workWaits || !liveness.isHeld() ? 0 : timers.untilNext();
  }

  void poll(long timeoutNanos) {
    backend.poll(timeoutNanos);
    timers.updateTime();
    for (Operation done = backend.nextCompleted(); done != null; done = backend.nextCompleted()) {
      dispatcher.invoke(done.completion);
    }
    inbox.takePosted();
    for (Runnable task = inbox.nextTaken(); task != null; task = inbox.nextTaken()) {
      dispatcher.invoke(task);
    }
    dispatcher.endPhase();
  }

  void runQueued(Queue<Runnable> queue) {
    for (int left = queue.size(); left > 0; left--) {
      dispatcher.invoke(queue.remove());
    }
    dispatcher.endPhase();
  }

  private void runHandles(PhaseHandles handles) {
    handles.run(dispatcher);
    dispatcher.endPhase();
  }

  private void runTimers() {
    timers.runDue();
    dispatcher.endPhase();
  }
}
