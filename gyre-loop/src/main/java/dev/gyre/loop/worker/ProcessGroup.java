package dev.gyre.loop.worker;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timer;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.Sharing;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.ExitStatus;
import dev.gyre.loop.process.Signal;
import dev.gyre.loop.process.SignalHandle;
import dev.gyre.loop.process.wiring.GroupLaunch;
import dev.gyre.loop.spi.Listeners;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a number of worker processes running. To serve one port, each listens on it with {@link
 * dev.gyre.loop.net.TcpServer#setReusePort}, and closes its server on SIGTERM. With libc the
 * workers then share one socket, which the group keeps open, so that no waiting connection is lost
 * with a worker.
 *
 * <p>A worker that ends is replaced after 100 ms. That doubles, up to 10 s, while replacements last
 * less than 10 s. SIGTERM to this process {@linkplain #drain drains} the group. Closing it, or its
 * loop, kills the workers that remain.
 */
public final class ProcessGroup extends Handle {
  private static final Duration FIRST_DELAY = Duration.ofMillis(100);
  private static final Duration LONGEST_DELAY = Duration.ofSeconds(10);

  private final Supplier<ChildProcess> spawn;
  private final List<Slot> slots = new ArrayList<>();
  private final Deferred<@Nullable Void> ended;
  private final Timer deadline;
  private @Nullable SignalHandle sigterm;
  private Sharing.@Nullable Shelf shelf;
  private @Nullable Consumer<ExitStatus> exitListeners;
  private @Nullable Consumer<SystemException> errorListeners;
  private Duration grace = Duration.ofSeconds(30);
  private boolean draining;

  private ProcessGroup(EventLoop loop, Supplier<ChildProcess> spawn) {
    super(LoopDoor.key(loop));
    this.spawn = spawn;
    ended = new Deferred<>(loop);
    deadline = loop.timer(() -> signalAll(Signal.SIGKILL));
  }

  /**
   * Starts {@code size} workers, calling {@code spawn} on this loop for each, now and later.
   *
   * @throws SystemException if one cannot be started; then none is left running
   */
  public static ProcessGroup start(EventLoop loop, int size, Supplier<ChildProcess> spawn) {
    if (size < 1) {
      throw new IllegalArgumentException("A group needs at least one process, not " + size);
    }
    ProcessGroup group = new ProcessGroup(loop, requireNonNull(spawn));
    try {
      group.begin(size);
    } catch (RuntimeException failure) {
      group.close();
      throw failure;
    }
    return group;
  }

  /** Adds a listener for the end of each worker. */
  public ProcessGroup onExit(Consumer<? super ExitStatus> listener) {
    exitListeners = Listeners.add(exitListeners, LoopDoor.forHandles(loop()).bind(listener));
    return this;
  }

  /** Adds a listener for failures to start a replacement, which is then tried again. */
  public ProcessGroup onError(Consumer<? super SystemException> listener) {
    errorListeners = Listeners.add(errorListeners, LoopDoor.forHandles(loop()).bind(listener));
    return this;
  }

  /** How long {@link #drain} waits before SIGKILL. The default is 30 s. */
  public ProcessGroup setGracePeriod(Duration grace) {
    checkThread();
    this.grace = requireNonNull(grace);
    return this;
  }

  /** The workers that run now. */
  public List<ChildProcess> workers() {
    checkThread();
    return slots.stream().map(slot -> slot.worker).filter(Objects::nonNull).toList();
  }

  /** Stops replacing workers, and sends them SIGTERM. The group closes when all have ended. */
  public Promise<@Nullable Void> drain() {
    checkThread();
    if (!draining && !isClosed()) {
      draining = true;
      closeShelf();
      slots.forEach(slot -> slot.restart.stop());
      deadline.start(grace);
      signalAll(Signal.SIGTERM);
      closeIfDrained();
    }
    return ended.promise();
  }

  @Override
  public ProcessGroup ref() {
    super.ref();
    return this;
  }

  @Override
  public ProcessGroup unref() {
    super.unref();
    return this;
  }

  @Override
  protected void release() {
    signalAll(Signal.SIGKILL);
    slots.forEach(slot -> slot.restart.close());
    deadline.close();
    closeShelf();
    if (sigterm != null) {
      sigterm.close();
    }
    ended.resolve(null);
  }

  private void begin(int size) {
    sigterm = SignalHandle.listen(loop(), Signal.SIGTERM, this::drain);
    sigterm.unref();
    Backend backend = LoopDoor.forHandles(loop()).backend();
    shelf = backend.reachesLibc() ? backend.network().sharing().shelf() : null;
    for (int i = 0; i < size; i++) {
      slots.add(new Slot());
      slots.getLast().fill();
    }
    setActive(true);
  }

  private void closeShelf() {
    if (shelf != null) {
      shelf.close();
      shelf = null;
    }
  }

  private void signalAll(Signal signal) {
    workers().forEach(worker -> worker.kill(signal));
  }

  private void closeIfDrained() {
    if (draining && workers().isEmpty()) {
      close();
    }
  }

  /** The place of one worker and its successors. */
  private final class Slot {
    final Timer restart = loop().timer(this::refill);
    @Nullable ChildProcess worker;
    private Duration startedAt = Duration.ZERO;
    private Duration delay = FIRST_DELAY;

    void fill() {
      startedAt = loop().now();
      ChildProcess started = GroupLaunch.with(shelf, spawn);
      worker = started;
      started
          .exit()
          .<@Nullable ExitStatus>then(status -> status, _ -> null)
          .thenAccept(this::vacate);
    }

    private void refill() {
      try {
        fill();
      } catch (SystemException failure) {
        scheduleRestart();
        Listeners.report(errorListeners, failure);
      }
    }

    private void vacate(@Nullable ExitStatus status) {
      worker = null;
      if (!draining && !isClosed()) {
        scheduleRestart();
      }
      Consumer<ExitStatus> listeners = exitListeners;
      if (status != null && listeners != null) {
        // As a tick, so that what a listener throws is an exception and not a rejection.
        loop().nextTick(() -> listeners.accept(status));
      }
      // After the listeners, so that whoever waits for the drain has heard of every exit.
      loop().nextTick(ProcessGroup.this::closeIfDrained);
    }

    private void scheduleRestart() {
      if (loop().now().minus(startedAt).compareTo(LONGEST_DELAY) >= 0) {
        delay = FIRST_DELAY;
      }
      restart.start(delay);
      Duration doubled = delay.multipliedBy(2);
      delay = doubled.compareTo(LONGEST_DELAY) < 0 ? doubled : LONGEST_DELAY;
    }
  }
}
