package dev.gyre.sim;

import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Choice;
import dev.gyre.sim.kernel.Strands;
import dev.gyre.sim.kernel.Timeline;
import dev.gyre.sim.kernel.World;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Gives the loops their turns on one thread, and moves time on when none has work. */
final class Scheduler {
  private static final int MAX_HOLDS_SHOWN = 10;

  final World world;
  final Timeline timeline;
  final Chance chance;
  final ForeignStages stages = new ForeignStages(this::isOwnThread);

  private final Chance.Topic hostOrder;

  private final long timeLimit;
  private final long stepLimit;

  /** Callbacks may add and close loops, and foreign threads look here. */
  private final List<SimLoop> loops = new CopyOnWriteArrayList<>();

  private long loopsMade;
  private long steps;
  private boolean hasBeenRun;
  private boolean closed;
  private volatile @Nullable String intruder;

  Scheduler(Chance chance, long timeLimit, long stepLimit) {
    this.chance = chance;
    world = World.of(chance);
    timeline = world.timeline();
    hostOrder = chance.topic(Choice.ORDER, "hosts");
    this.timeLimit = timeLimit;
    this.stepLimit = stepLimit;
  }

  long nextLoopNumber() {
    return loopsMade++;
  }

  void add(SimLoop loop) {
    loops.add(loop);
  }

  void remove(SimLoop loop) {
    loops.remove(loop);
  }

  void runAll() {
    restartAll();
    runUntil(() -> loops.stream().allMatch(SimLoop::isDone), Timeline.NEVER);
    loops.stream().filter(SimLoop::hasRunOut).forEach(this::checkNobodyWaits);
  }

  /** An async function keeps no loop alive, so one that is never woken would go unnoticed. */
  void checkNobodyWaits(SimLoop loop) {
    hasBeenRun = true;
    if (!loop.suspended().isEmpty()) {
      throw new StuckException(report("has ended while an async function still waits"));
    }
  }

  /** Whether the program has given a loop work, and then not run any. */
  boolean wasNeverRun() {
    return !hasBeenRun && steps == 0 && loops.stream().anyMatch(SimLoop::hasWork);
  }

  void runFor(long nanos) {
    restartAll();
    runUntil(() -> false, timeline.in(nanos));
  }

  /** Every loop with work gets a turn first, so that one that never waits starves nobody. */
  void runUntil(BooleanSupplier isOver, long deadline) {
    Strands.Strand own = world.strands().current();
    if (own != null) {
      own.await(isOver, deadline);
      return;
    }
    while (true) {
      countStep();
      stages.deliverLate();
      world.jobs().resumeReleased();
      timeline.runDue();
      stepDueLoops();
      world.strands().resumeDue();
      if (isOver.getAsBoolean() || timeline.now() >= deadline) {
        return;
      }
      if (world.jobs().isUnsettled()) {
        continue;
      }
      long next = Math.min(Math.min(deadline, timeline.next()), world.strands().nextDue());
      for (SimLoop loop : loops) {
        next = Math.min(next, loop.dueAt());
      }
      if (next == Timeline.NEVER) {
        if (world.jobs().awaitRelease() || stages.awaitAny()) {
          continue;
        }
        checkNoIntruder();
        throw new StuckException(report("can never finish: nothing more will happen"));
      }
      // No further, so that the report shows what was alive at the limit.
      timeline.jumpTo(next > timeLimit ? timeLimit + 1 : next);
    }
  }

  void countStep() {
    Strands.Strand own = world.strands().current();
    if (own != null) {
      // The simulation's own thread gives the verdict.
      if (++steps > stepLimit) {
        own.await(() -> true, 0);
      }
      return;
    }
    checkNoIntruder();
    if (++steps > stepLimit) {
      String limit = String.format(Locale.ROOT, "%,d", stepLimit);
      throw new LimitExceededException(report("is past its limit of " + limit + " steps"));
    }
    if (timeline.now() > timeLimit) {
      throw new LimitExceededException(report("is past its time limit"));
    }
  }

  /** The refusal is repeated to whoever runs the simulation, as the caller may well swallow it. */
  void checkThread() {
    if (!loops.isEmpty() && !isOwnThread()) {
      String what = "a task from another thread (" + Thread.currentThread() + ")";
      intruder = what;
      throw new NotSimulatedException(what);
    }
  }

  void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The simulation is closed");
    }
  }

  void close() {
    closed = true;
    RuntimeException failure = null;
    for (SimLoop each : List.copyOf(loops).reversed()) {
      try {
        each.loop.close();
      } catch (RuntimeException thrown) {
        if (failure == null) {
          failure = thrown;
        } else {
          failure.addSuppressed(thrown);
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private boolean isOwnThread() {
    return loops.stream().anyMatch(SimLoop::isHeldByThisThread)
        || world.jobs().isInJob()
        || world.strands().current() != null;
  }

  private void restartAll() {
    checkOpen();
    loops.forEach(SimLoop::restart);
  }

  /** From a seeded start: hosts are separate machines, and none is always the quicker. */
  private void stepDueLoops() {
    SimLoop[] all = loops.toArray(SimLoop[]::new);
    int first = hostOrder.pick("hosts", all.length);
    for (int i = 0; i < all.length; i++) {
      SimLoop loop = all[(first + i) % all.length];
      if (loop.dueAt() <= timeline.now()) {
        loop.step();
      }
    }
  }

  private void checkNoIntruder() {
    String what = intruder;
    if (what != null) {
      throw new NotSimulatedException(what);
    }
  }

  private String report(String verdict) {
    StringBuilder text = new StringBuilder();
    text.append(
        String.format(
            Locale.ROOT,
            "At %.3f s of virtual time, the program %s.",
            timeline.now() / 1e9,
            verdict));
    for (SimLoop loop : loops) {
      List<String> holds = loop.holds();
      if (!holds.isEmpty()) {
        text.append("\n  ").append(loop.host).append(" waits for:");
        holds.stream().limit(MAX_HOLDS_SHOWN).forEach(hold -> text.append("\n    ").append(hold));
      }
      if (holds.size() > MAX_HOLDS_SHOWN) {
        text.append("\n    and ").append(holds.size() - MAX_HOLDS_SHOWN).append(" more");
      }
      if (holds.contains("KeepAlive")) {
        text.append("\n    (a KeepAlive often waits for another thread, which is not simulated)");
      }
    }
    world
        .jobs()
        .blocked()
        .forEach(job -> text.append("\n  The pool job '" + job + "' is blocked."));
    return text.toString();
  }
}
