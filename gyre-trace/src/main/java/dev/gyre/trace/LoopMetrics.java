package dev.gyre.trace;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.observe.PoolJob;
import java.util.ArrayList;
import java.util.List;

/**
 * Measures a loop, cheaply enough for production. It has no thread and no timer.
 *
 * {@snippet :
 * var metrics = LoopMetrics.attach(loop).exposeToJmx("api");
 * Duration worst = metrics.snapshot().loopDelay().percentile(99);
 * }
 *
 * <p>Attach it on the loop's thread; the rest is safe from any. While Flight Recorder runs, it gets
 * a {@code dev.gyre.LoopStatistics} event each second. Closing the loop closes its metrics.
 */
public final class LoopMetrics implements AutoCloseable {
  private final Inspection loop;
  private final LoopTimes times;
  private final PoolQueues<PoolWork> kinds;
  private final PoolQueues<String> pools;
  private final List<Runnable> withdrawals = new ArrayList<>();
  private boolean closed;

  private LoopMetrics(Inspection loop) {
    this.loop = loop;
    times = new LoopTimes(loop);
    kinds = new PoolQueues<>(loop, job -> PoolWork.of(job.kind()));
    pools = new PoolQueues<>(loop, PoolJob::pool);
  }

  public static LoopMetrics attach(EventLoop loop) {
    LoopMetrics metrics = new LoopMetrics(LoopDoor.forObservers(loop));
    metrics.start();
    return metrics;
  }

  public LoopSnapshot snapshot() {
    return new LoopSnapshot(times.read(), kinds.read(), pools.read());
  }

  /** Forgets the times and distributions, so that the next snapshot covers only what follows. */
  public void reset() {
    times.reset();
    kinds.reset();
    pools.reset();
  }

  /**
   * Registers a {@link LoopMXBean} as {@code dev.gyre:type=EventLoop,name="name"}, until closed.
   *
   * @throws IllegalArgumentException if another loop has that name
   */
  public synchronized LoopMetrics exposeToJmx(String name) {
    if (closed) {
      throw new IllegalStateException("These metrics are closed");
    }
    withdrawals.add(LoopBean.register(name, this));
    return this;
  }

  /** Stops measuring. A snapshot still has what was measured. */
  @Override
  public synchronized void close() {
    closed = true;
    withdrawals.forEach(Runnable::run);
    withdrawals.clear();
    times.stop();
  }

  private synchronized void start() {
    LoopObserver observer = new Feed();
    loop.attach(observer);
    withdrawals.add(() -> loop.detach(observer));
    withdrawals.add(StatisticsEvent.emitFor(this, loop.loopName()));
  }

  /** One observer for both parts, because each that is attached costs a call for every callback. */
  private final class Feed implements LoopObserver {
    @Override
    public void runStarted() {
      times.runStarted();
    }

    @Override
    public void runEnded() {
      times.runEnded();
    }

    @Override
    public void phaseStarted(Phase phase) {
      times.phaseStarted(phase);
    }

    @Override
    public void waitStarted(long timeoutNanos) {
      times.waitStarted();
    }

    @Override
    public void waitEnded() {
      times.waitEnded();
    }

    @Override
    public void jobSubmitted(PoolJob job) {
      kinds.jobSubmitted(job);
      pools.jobSubmitted(job);
    }

    @Override
    public void jobStarted(PoolJob job, int thread) {
      kinds.jobStarted(job);
      pools.jobStarted(job);
    }

    @Override
    public void jobEnded(PoolJob job, int thread) {
      kinds.jobEnded(job);
      pools.jobEnded(job);
    }

    @Override
    public void jobDropped(PoolJob job) {
      kinds.jobDropped(job);
      pools.jobDropped(job);
    }

    @Override
    public void loopClosed() {
      close();
    }
  }
}
