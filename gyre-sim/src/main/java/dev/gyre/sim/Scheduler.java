package dev.gyre.sim;

import dev.gyre.sim.kernel.Chance;
import dev.gyre.sim.kernel.Timeline;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Gives the loops their turns on one thread, and moves time on when none has work. */
final class Scheduler {
  private static final int MAX_HOLDS_SHOWN = 10;

  final Timeline timeline = new Timeline();
  final Chance chance;

  private final long timeLimit;
  private final long stepLimit;

  /** Callbacks may add and close loops, and foreign threads look here. */
  private final List<SimLoop> loops = new CopyOnWriteArrayList<>();

  private long steps;
  private boolean closed;
  private volatile @Nullable String intruder;

  Scheduler(Chance chance, long timeLimit, long stepLimit) {
    this.chance = chance;
    this.timeLimit = timeLimit;
    this.stepLimit = stepLimit;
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
  }

  void runFor(long nanos) {
    restartAll();
    runUntil(() -> false, timeline.in(nanos));
  }

  /** Every loop with work gets a turn first, so that one that never waits starves nobody. */
  void runUntil(BooleanSupplier isOver, long deadline) {
    while (true) {
      countStep();
      timeline.runDue();
      stepDueLoops();
      if (isOver.getAsBoolean() || timeline.now() >= deadline) {
        return;
      }
      long next = Math.min(deadline, timeline.next());
      for (SimLoop loop : loops) {
        next = Math.min(next, loop.dueAt());
      }
      if (next == Timeline.NEVER) {
        checkNoIntruder();
        throw new StuckException(report("can never finish: nothing more will happen"));
      }
      // No further, so that the report shows what was alive at the limit.
      timeline.jumpTo(next > timeLimit ? timeLimit + 1 : next);
    }
  }

  void countStep() {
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
    if (!loops.isEmpty() && loops.stream().noneMatch(SimLoop::isHeldByThisThread)) {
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

  private void restartAll() {
    checkOpen();
    loops.forEach(SimLoop::restart);
  }

  /** From a seeded start: hosts are separate machines, and none is always the quicker. */
  private void stepDueLoops() {
    SimLoop[] all = loops.toArray(SimLoop[]::new);
    int first = all.length < 2 ? 0 : (int) chance.between(0, all.length - 1);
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
    return text.toString();
  }
}
