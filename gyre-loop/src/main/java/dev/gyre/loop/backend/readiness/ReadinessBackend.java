package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.Operation;
import dev.gyre.loop.backend.Work;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A back end on a poller that reports readiness. The reads and writes themselves happen in {@link
 * #nextCompleted}, one at a time, so that all channels share one buffer and a channel that an
 * earlier callback paused or closed is left alone.
 */
public abstract class ReadinessBackend implements Backend {
  /** As libuv's. */
  protected static final int MAX_EVENTS_PER_POLL = 1024;

  private static final long NANOS_PER_MILLI = 1_000_000;

  private final Wakeup wakeup = new Wakeup(this::interruptWait);
  private final Spin untilWoken = new Spin(wakeup::isCalled);
  private final Pools pools;
  private final Queue<PolledChannel> changed = new ArrayDeque<>();
  private final Queue<PolledChannel> ready = new ArrayDeque<>();
  private final Queue<Operation> finished = new ArrayDeque<>();
  private final Set<ThreadedChannel> threaded = new LinkedHashSet<>();
  private boolean submittedWork;

  @SuppressWarnings("this-escape") // The wake-up calls back only once the loop has slept.
  protected ReadinessBackend(int poolSize) {
    pools = new Pools(poolSize, wakeup::call);
  }

  /**
   * Waits for events and passes each to {@link PolledChannel#markReady}.
   *
   * @param millis 0 not to wait, -1 to wait for ever
   * @return false if the wait was cut short, as by a signal
   */
  protected abstract boolean waitForEvents(int millis);

  /** Ends the current or next {@link #waitForEvents}, from any thread. */
  protected abstract void interruptWait();

  protected abstract void closePoller();

  @Override
  public final long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public final long epochMillis() {
    return System.currentTimeMillis();
  }

  @Override
  public final void submit(Operation operation) {
    operation.error = null;
    if (operation instanceof ChannelOperation io) {
      ((PolledChannel) io.channel).start(io);
    } else {
      pools.submit((Work) operation);
      submittedWork = true;
    }
  }

  @Override
  public final boolean cancel(Operation operation) {
    return operation instanceof ChannelOperation io
        ? ((PolledChannel) io.channel).withdraw(io)
        : pools.cancel((Work) operation);
  }

  @Override
  public final void poll(long timeoutNanos) {
    for (PolledChannel channel = changed.poll(); channel != null; channel = changed.poll()) {
      channel.updateInterest();
    }
    askThreadedChannels();
    if (submittedWork && timeoutNanos != 0) {
      untilWoken.await();
    }
    submittedWork = false;
    // Completions are left over only if an uncaught exception ended the last poll phase.
    if (timeoutNanos == 0 || !ready.isEmpty() || !finished.isEmpty() || !wakeup.maySleep()) {
      waitForEvents(0);
    } else {
      sleep(timeoutNanos);
    }
    wakeup.woke();
    askThreadedChannels();
    pools.collectFinished(finished);
  }

  @Override
  public final @Nullable Operation nextCompleted() {
    for (PolledChannel channel = ready.peek(); channel != null; channel = ready.peek()) {
      Operation completed = channel.nextCompleted();
      if (completed != null) {
        return completed;
      }
      ready.remove();
    }
    return finished.poll();
  }

  @Override
  public final void wakeUp() {
    wakeup.call();
  }

  @Override
  public final void finishWork() {
    pools.finish();
  }

  @Override
  public final void close() {
    wakeup.close();
    closePoller();
  }

  void interestChanged(PolledChannel channel) {
    changed.add(channel);
  }

  void becameReady(PolledChannel channel) {
    ready.add(channel);
  }

  void watch(ThreadedChannel channel, boolean waiting) {
    if (waiting) {
      threaded.add(channel);
    } else {
      threaded.remove(channel);
    }
  }

  private void askThreadedChannels() {
    if (!threaded.isEmpty()) {
      threaded.forEach(ThreadedChannel::markIfReady);
    }
  }

  private void sleep(long timeoutNanos) {
    long start = timeoutNanos == FOREVER ? 0 : nanoTime();
    long left = timeoutNanos;
    while (!waitForEvents(millis(left)) && left > 0) {
      left = timeoutNanos == FOREVER ? FOREVER : Math.max(0, timeoutNanos - (nanoTime() - start));
    }
  }

  /** Rounded up: waking before a timer is due would mean spinning until it is. */
  private static int millis(long nanos) {
    return nanos == FOREVER
        ? -1
        : (int) Math.min(Integer.MAX_VALUE, Math.ceilDiv(nanos, NANOS_PER_MILLI));
  }
}
