package dev.gyre.sim.kernel;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gyre.sim.choice.Chance;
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
  private final int port;
  private final String name;
  private final Chance.Topic delays;
  private final Runnable giveUp;
  private final Queue<Packet> inFlight = new ArrayDeque<>();
  private Timeline.@Nullable Happening deadline;
  private long lastArrival;
  private int held;

  private record Packet(Runnable arrival, boolean expectsAck) {}

  /** {@code port} is the server's, and {@code name} says which way this leads. */
  Wire(Fabric fabric, Machine from, Machine to, int port, String name, Runnable giveUp) {
    this.port = port;
    this.name = name;
    delays = fabric.newWire();
    this.fabric = fabric;
    this.from = from;
    this.to = to;
    this.giveUp = giveUp;
  }

  /** A sender gives up only on what it expects to be acknowledged. */
  void send(Runnable arrival, boolean expectsAck) {
    inFlight.add(new Packet(arrival, expectsAck));
    dispatch(expectsAck);
  }

  void resume() {
    if (isCut()) {
      fabric.stalled(this);
      return;
    }
    if (deadline != null) {
      deadline.cancel();
      deadline = null;
    }
    for (; held > 0; held--) {
      dispatch(false);
    }
  }

  boolean isCut() {
    return fabric.isCut(from, to, port);
  }

  /** How long the next packet takes. */
  long latency(boolean mayStall) {
    return delays.delay(name, fabric.latency(from, to), mayStall);
  }

  private void dispatch(boolean mayStall) {
    lastArrival = Math.max(lastArrival, fabric.timeline.in(latency(mayStall)));
    fabric.timeline.at(lastArrival, this::arrive);
  }

  private void arrive() {
    if (!isCut()) {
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
