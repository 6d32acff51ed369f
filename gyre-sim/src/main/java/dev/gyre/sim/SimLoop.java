package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.Hold;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.spi.Stepping;
import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.kernel.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A loop as the scheduler sees it. Either its user runs it, and then its polls run the world; or
 * the scheduler steps it, an iteration whenever a real poll would have returned.
 */
final class SimLoop {
  final Host host;
  final EventLoop loop;

  private final Scheduler scheduler;
  private final SimBackend backend;
  private final Stepping stepping;
  private final Inspection inspection;
  private final Pace pace;
  private final boolean hasOwnThread;
  private boolean isStepped;
  private boolean owesPrepare;
  private volatile boolean stopped;

  SimLoop(Host host, Scheduler scheduler, SimBackend backend, EventLoop loop, Stepping stepping) {
    this.host = host;
    this.scheduler = scheduler;
    this.backend = backend;
    this.loop = loop;
    this.stepping = stepping;
    inspection = LoopDoor.forObservers(loop);
    hasOwnThread = scheduler.world.strands().current() != null;
    long number = scheduler.nextLoopNumber();
    Journal journal = scheduler.chance.journal;
    if (journal.detail != Journal.Detail.NONE) {
      String where =
          hasOwnThread ? ", in a worker" : host.name().equals("main") ? "" : ", on " + host;
      inspection.attach(new Witness(journal, inspection, number, where));
    }
    pace = new Pace(scheduler, LoopDoor.forHandles(loop), number);
    inspection.attach(pace);
  }

  /** When it needs its next step, if nothing else happens. */
  long dueAt() {
    if (stopped || hasOwnThread || !stepping.isAtRest()) {
      return Timeline.NEVER;
    }
    boolean now = stepping.isAlive() && (!pace.hasIterated() || owesPrepare || backend.hasEvents());
    long wait = now ? 0 : stepping.timeoutNanos();
    return scheduler.timeline.in(wait);
  }

  void step() {
    boolean wasOwed = owesPrepare;
    long callbacksBefore = pace.callbacksBesidesPhaseHandles();
    isStepped = true;
    try {
      if (pace.hasIterated()) {
        loop.runNoWait();
      } else {
        // Only this way in runs due timers before the first iteration. Its poll ends it.
        loop.run();
      }
    } finally {
      isStepped = false;
    }
    // A real loop would now run its prepare handles before it slept, and they may send something.
    owesPrepare =
        pace.hasPrepared() && (!wasOwed || pace.callbacksBesidesPhaseHandles() > callbacksBefore);
  }

  /** What a poll does before it takes its events. */
  void await(long timeoutNanos) {
    if (isStepped) {
      if (pace.isInFirstIteration()) {
        boolean wasStopped = stopped;
        loop.stop();
        stopped = wasStopped;
      }
      scheduler.timeline.runDue();
    } else if (!LoopDoor.forHandles(loop).isClosing()) {
      stopped = stepping.isStopping();
      scheduler.runUntil(backend::hasEvents, scheduler.timeline.in(timeoutNanos));
    }
  }

  /** Safe from any thread. */
  void noticeStop() {
    if (stepping.isStopping()) {
      stopped = true;
    }
  }

  /** Its user's run has ended because nothing is alive. */
  void ranOut() {
    if (!isStepped && !hasOwnThread) {
      scheduler.checkNobodyWaits(this);
    }
  }

  boolean hasRunOut() {
    return !stopped && stepping.isAtRest();
  }

  boolean hasWork() {
    return stepping.isAlive() || stepping.timeoutNanos() == 0 || !suspended().isEmpty();
  }

  List<String> suspended() {
    return inspection.suspended().stream()
        .map(
            hold ->
                hold.subject()
                    + Optional.ofNullable(hold.cause())
                        .map(Cause::site)
                        .map(site -> " at " + site)
                        .orElse(""))
        .toList();
  }

  void restart() {
    stopped = false;
  }

  boolean isDone() {
    return stopped || !stepping.isAtRest() || (!stepping.isAlive() && dueAt() == Timeline.NEVER);
  }

  /** Safe from any thread. */
  boolean isHeldByThisThread() {
    return inspection.turnHolder() == Thread.currentThread();
  }

  /** What keeps it alive, and then what waits for that. */
  List<String> holds() {
    if (hasOwnThread || !isHeldByThisThread()) {
      return List.of();
    }
    Stream<Hold> alive = stepping.isAlive() ? inspection.holds().stream() : Stream.empty();
    return Stream.concat(alive.map(hold -> hold.subject().toString()), suspended().stream())
        .toList();
  }
}
