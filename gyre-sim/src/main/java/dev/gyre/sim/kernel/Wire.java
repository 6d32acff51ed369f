package dev.gyre.sim.kernel;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One direction of a connection. It delivers in order, and holds what a partition stops. */
final class Wire {
  /** When Linux gives up retransmitting, with tcp_retries2 at its default. */
  private static final long PATIENCE_NANOS = SECONDS.toNanos(925);

  private final Fabric fabric;
  private final Machine from;
  private final Machine to;
  private final Runnable giveUp;
  private final Queue<Packet> inFlight = new ArrayDeque<>();
  private Timeline.@Nullable Happening deadline;
  private long lastArrival;
  private int held;

  private record Packet(Runnable arrival, boolean expectsAck) {}

  Wire(Fabric fabric, Machine from, Machine to, Runnable giveUp) {
    this.fabric = fabric;
    this.from = from;
    this.to = to;
    this.giveUp = giveUp;
  }

  /** A sender gives up only on what it expects to be acknowledged. */
  void send(Runnable arrival, boolean expectsAck) {
    inFlight.add(new Packet(arrival, expectsAck));
    dispatch();
  }

  void resume() {
    if (fabric.isCut(from, to)) {
      fabric.stalled(this);
      return;
    }
    if (deadline != null) {
      deadline.cancel();
      deadline = null;
    }
    for (; held > 0; held--) {
      dispatch();
    }
  }

  private void dispatch() {
    lastArrival = Math.max(lastArrival, fabric.timeline.in(fabric.latency(from, to)));
    fabric.timeline.at(lastArrival, this::arrive);
  }

  private void arrive() {
    if (!fabric.isCut(from, to)) {
      inFlight.remove().arrival.run();
      return;
    }
    held++;
    fabric.stalled(this);
    if (deadline == null && inFlight.stream().anyMatch(Packet::expectsAck)) {
      deadline = fabric.timeline.after(PATIENCE_NANOS, giveUp);
    }
  }
}
