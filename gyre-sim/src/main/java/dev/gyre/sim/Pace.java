package dev.gyre.sim;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Choice;
import dev.gyre.sim.choice.Dice;
import org.jspecify.annotations.Nullable;

/** Makes one loop's callbacks take time, and counts them as steps. */
final class Pace implements LoopObserver {
  private static final long QUICKEST_NANOS = 200;
  private static final long USUAL_NANOS = 1_000;
  private static final long SLOWEST_NANOS = 10_000;

  /** Twice the shortest timeout, which then is due after a pause as often as not. */
  private static final long LONGEST_PAUSE_NANOS = 2_000_000;

  private static final int WARM_PAUSE_ODDS = 512;

  /** Apart from the step limit, as a loop must be able to close after that is reached. */
  private static final long MAX_CLOSING_CALLBACKS = 2_000_000;

  private final Scheduler scheduler;
  private final HandleHost services;
  private final Chance.Topic durations;
  private long iterations;
  private long callbacks;
  private long phaseHandleCallbacks;
  private long closingCallbacks;
  private int depth;
  private boolean hasPrepared;

  Pace(Scheduler scheduler, HandleHost services, long loopNumber) {
    durations = scheduler.chance.unsharedTopic(Choice.CALLBACK, "", loopNumber);
    this.scheduler = scheduler;
    this.services = services;
  }

  boolean hasIterated() {
    return iterations > 0;
  }

  boolean isInFirstIteration() {
    return iterations == 1;
  }

  /** Whether the last iteration ran a prepare handle. */
  boolean hasPrepared() {
    return hasPrepared;
  }

  long callbacksBesidesPhaseHandles() {
    return callbacks - phaseHandleCallbacks;
  }

  /** The code that set the loop up took time too. */
  @Override
  public void runStarted() {
    if (!hasIterated()) {
      scheduler.timeline.spend(durations.decide("", 0, Pace::pause));
    }
  }

  @Override
  public void iterationStarted() {
    iterations++;
    hasPrepared = false;
    scheduler.timeline.spend(QUICKEST_NANOS);
  }

  @Override
  public void phaseStarted(Phase phase) {
    hasPrepared |= phase == Phase.PREPARE;
  }

  @Override
  public void callbackStarted(CallbackKind kind, @Nullable Cause cause, @Nullable Object subject) {
    depth++;
    callbacks++;
    // A guest's jobs are asked for after every callback, so they show no activity of their own.
    if (kind == CallbackKind.PHASE_HANDLE || kind == CallbackKind.GUEST_JOBS) {
      phaseHandleCallbacks++;
    }
  }

  /** As under a JIT, early callbacks pause often and later ones rarely. */
  @Override
  public void callbackEnded() {
    scheduler.timeline.spend(durations.decide("", USUAL_NANOS, this::duration));
    // Between two callbacks the loop is consistent, so this may throw. Nothing else could end a
    // chain of ticks that never lets the loop poll.
    if (--depth > 0) {
      return;
    }
    if (!services.isClosing()) {
      scheduler.countStep();
    } else if (++closingCallbacks > MAX_CLOSING_CALLBACKS) {
      throw new LimitExceededException("The loop's callbacks do not end, even as it closes.");
    }
  }

  private long duration(Dice dice) {
    boolean pauses = dice.oneIn((int) Math.min(3 + callbacks / 2, WARM_PAUSE_ODDS));
    return dice.anyScale(QUICKEST_NANOS, SLOWEST_NANOS) + (pauses ? pause(dice) : 0);
  }

  private static long pause(Dice dice) {
    return dice.between(0, LONGEST_PAUSE_NANOS);
  }
}
