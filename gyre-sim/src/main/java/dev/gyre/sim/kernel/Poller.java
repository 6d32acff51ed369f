package dev.gyre.sim.kernel;

import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.Operation;
import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Choice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One loop's epoll. As on the real back ends, a poll only notes which channels are ready, and each
 * is read or written when the loop asks for the next completion.
 */
public final class Poller {
  private static final int MAX_EVENTS_PER_POLL = 1024;

  private final Chance.Topic order;

  /** Every channel that may be ready, and some that are not. */
  private final Queue<Endpoint> stirred = new ArrayDeque<>();

  private final Queue<Endpoint> ready = new ArrayDeque<>();

  public Poller(Chance chance) {
    order = chance.topic(Choice.ORDER, "sockets");
  }

  public void submit(ChannelOperation operation) {
    ((Endpoint) operation.channel).start(operation);
  }

  public boolean cancel(ChannelOperation operation) {
    return ((Endpoint) operation.channel).withdraw(operation);
  }

  public boolean anyReady() {
    while (!stirred.isEmpty() && !stirred.element().isReady()) {
      stirred.remove().isStirred = false;
    }
    return !stirred.isEmpty() || !ready.isEmpty();
  }

  /** No poller promises an order among the channels of one batch. */
  public void poll() {
    if (stirred.isEmpty()) {
      return;
    }
    List<Endpoint> batch = new ArrayList<>();
    while (!stirred.isEmpty() && batch.size() < MAX_EVENTS_PER_POLL) {
      Endpoint channel = stirred.remove();
      channel.isStirred = false;
      if (channel.markIfReady()) {
        batch.add(channel);
      }
    }
    order.shuffle("sockets", batch);
    ready.addAll(batch);
  }

  public @Nullable Operation nextCompleted() {
    for (Endpoint channel = ready.peek(); channel != null; channel = ready.peek()) {
      Operation completed = channel.nextCompleted();
      if (completed != null) {
        return completed;
      }
      // Level-triggered: what it has left is reported again.
      ready.remove().stir();
    }
    return null;
  }

  void stirred(Endpoint channel) {
    stirred.add(channel);
  }
}
