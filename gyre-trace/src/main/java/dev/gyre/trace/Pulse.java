package dev.gyre.trace;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.observe.PoolJob;
import dev.gyre.loop.observe.Site;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The loop's signs of life, which the watchdog samples. A callback costs a few ordinary stores: no
 * clock, no fence, no allocation.
 */
final class Pulse implements LoopObserver {
  private final PoolWatch pool;
  private final Runnable onClosed;

  /** Counts callbacks and polls, but not ticks or promise jobs: a loop that is stuck has none. */
  private final AtomicLong turns = new AtomicLong();

  private final AtomicLong microtasks = new AtomicLong();
  private final AtomicReference<Phase> phase = new AtomicReference<>(Phase.MAIN);

  /** Whether the loop waits in poll, or is not being run. */
  private final AtomicBoolean resting = new AtomicBoolean(true);

  private final AtomicReference<@Nullable Stall> inquirer = new AtomicReference<>();
  private volatile @Nullable Thread sleeper;

  Pulse(PoolWatch pool, Runnable onClosed) {
    this.pool = pool;
    this.onClosed = onClosed;
  }

  long turns() {
    return turns.getOpaque();
  }

  long microtasks() {
    return microtasks.getOpaque();
  }

  Phase phase() {
    return phase.getOpaque();
  }

  boolean isResting() {
    return resting.get();
  }

  /** Tells {@code stall}, until it is null again, who schedules ticks and Java's promise jobs. */
  void reportSchedulersTo(@Nullable Stall stall) {
    inquirer.set(stall);
  }

  /** Parks the caller until the loop next has something to do, unless it or the pool has now. */
  void sleepWhileIdle() {
    sleeper = Thread.currentThread();
    if (resting.get() && !pool.anyWaiting()) {
      LockSupport.park(this);
    }
    sleeper = null;
  }

  @Override
  public void runStarted() {
    phaseStarted(Phase.MAIN);
    wake();
  }

  @Override
  public void runEnded() {
    advance(turns);
    resting.setRelease(true);
  }

  @Override
  public void phaseStarted(Phase started) {
    phase.setOpaque(started);
  }

  @Override
  public void waitStarted(long timeoutNanos) {
    advance(turns);
    resting.setRelease(timeoutNanos != 0);
  }

  @Override
  public void waitEnded() {
    if (resting.getPlain()) {
      wake();
    }
  }

  @Override
  public void callbackStarted(CallbackKind kind, @Nullable Cause cause, @Nullable Object subject) {
    advance(kind.isMicrotask() ? microtasks : turns);
  }

  @Override
  public Interest interestIn(CallbackKind kind) {
    Stall stall = inquirer.getOpaque();
    return stall != null && kind.isMicrotask() && stall.wantsSchedulers()
        ? Interest.SITE
        : Interest.NONE;
  }

  @Override
  public void scheduled(Cause cause) {
    Stall stall = inquirer.getAcquire();
    Site site = cause.site();
    if (stall != null && site != null && cause.kind().isMicrotask()) {
      stall.scheduledFrom(site);
    }
  }

  @Override
  public void jobSubmitted(PoolJob job) {
    pool.submitted(job);
    // Work can be submitted to a loop that is not running.
    LockSupport.unpark(sleeper);
  }

  @Override
  public void jobStarted(PoolJob job, int thread) {
    pool.started(job, thread);
  }

  @Override
  public void jobEnded(PoolJob job, int thread) {
    pool.ended(thread);
  }

  @Override
  public void jobDropped(PoolJob job) {
    pool.dropped(job);
  }

  @Override
  public void loopClosed() {
    onClosed.run();
  }

  /**
   * The one fence of an iteration, so that this and {@link #sleepWhileIdle} cannot miss each other.
   */
  private void wake() {
    advance(turns);
    resting.set(false);
    LockSupport.unpark(sleeper);
  }

  private static void advance(AtomicLong counter) {
    counter.setOpaque(counter.getPlain() + 1);
  }
}
