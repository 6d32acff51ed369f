package dev.gyre.node.guest;

import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.engine.AsyncFrames;
import dev.gyre.node.engine.Interrupter;
import dev.gyre.node.host.Host;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Frees a loop that JavaScript holds. It keeps time from outside, since the loop's own timers stand
 * still meanwhile.
 */
final class Rescue {
  /** A loop that gets to a posted task within this time is not stuck. */
  private static final Duration PATIENCE = Duration.ofMillis(100);

  /** How long work that belongs to no call may hold the loop, once a call has given up on it. */
  private static final Duration BACKGROUND_ALLOWANCE = Duration.ofSeconds(5);

  private final Host host;
  private final AsyncFrames frames;
  private final Interrupter interrupter;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile CountDownLatch responsive = new CountDownLatch(0);

  /** On the loop's thread. */
  Rescue(Host host, AsyncFrames frames) {
    this.host = host;
    this.frames = frames;
    interrupter = new Interrupter(host.realm);
  }

  /** After a call has timed out or been cancelled. From any thread. */
  synchronized void callGivenUp() {
    if (responsive.getCount() == 0 && closed.getCount() > 0) {
      CountDownLatch reached = new CountDownLatch(1);
      responsive = reached;
      LoopDoor.forHandles(host.loop).post(reached::countDown);
      long since = System.nanoTime();
      interruptUntil(reached, () -> stops(since));
    }
  }

  /** Stops whatever runs, until {@link #close}. From any thread. */
  void stopAll() {
    interruptUntil(closed, () -> true);
  }

  synchronized void close() {
    closed.countDown();
    responsive.countDown();
  }

  /**
   * Stops JavaScript whose own call was given up. What an answered call left running, such as an
   * interval, may be serving others, so it is stopped only when it has proved to be stuck.
   */
  private boolean stops(long since) {
    boolean isOverdue = System.nanoTime() - since > BACKGROUND_ALLOWANCE.toNanos();
    Flow flow = frames.owner() instanceof Flow owner ? owner : null;
    boolean stops =
        flow == null
            ? isOverdue
            : flow.call.answer().isCancelled() || (isOverdue && flow.call.answer().isDone());
    if (stops) {
      // A flow that catches the rejection and tries again would never let go of the loop.
      host.noteStop(flow != null && !flow.wasStopped);
      if (flow != null) {
        flow.wasStopped = true;
      }
    }
    return stops;
  }

  private void interruptUntil(CountDownLatch freed, BooleanSupplier mayStop) {
    Thread.ofVirtual()
        .name("gyre-node-rescue")
        .start(
            () -> {
              try {
                while (!freed.await(PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
                  interrupter.interruptIf(() -> freed.getCount() > 0 && mayStop.getAsBoolean());
                }
              } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
              }
            });
  }
}
