package dev.gyre.node;

import dev.gyre.node.link.Call;
import dev.gyre.node.link.Guest;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A pool's one queue. No call is given to a guest: every guest is told, and the first whose loop
 * gets to that takes the call. So none waits behind a guest that is stuck.
 */
final class PoolQueue implements Route {
  private static final int MAX_WAITING = 65_536;
  private static final CompletableFuture<?> OPEN = CompletableFuture.completedFuture(true);

  // Guarded by this.
  private final SequencedSet<Request> waiting = new LinkedHashSet<>();
  private final SequencedSet<Guest> idle = new LinkedHashSet<>();
  private final Set<Guest> serving = new HashSet<>();
  private @Nullable RuntimeException refusal;
  private boolean isClosed;

  @Override
  public synchronized @Nullable Guest here() {
    return serving.stream().filter(Guest::canRunNow).findFirst().orElse(null);
  }

  @Override
  public CompletableFuture<?> opened() {
    return OPEN;
  }

  @Override
  public void send(Request request) {
    RuntimeException refused;
    List<Guest> told = List.of();
    synchronized (this) {
      refused =
          waiting.size() < MAX_WAITING
              ? refusal
              : new RejectedExecutionException(MAX_WAITING + " calls are waiting for the pool");
      if (refused == null) {
        waiting.add(request);
        told = List.copyOf(idle);
        idle.clear();
      }
    }
    if (refused != null) {
      request.result.completeExceptionally(refused);
    }
    var _ = request.result.whenComplete((_, _) -> withdraw(request));
    told.forEach(this::tell);
  }

  /** The guest takes calls from now on, until it ends. */
  void add(Guest guest) {
    synchronized (this) {
      serving.add(guest);
      refusal = isClosed ? refusal : null;
    }
    var _ = guest.ending().thenRun(() -> remove(guest));
    tell(guest);
  }

  /** A guest could not start. If there is no other, calls fail until one does. */
  void failIfUnserved(RuntimeException reason) {
    refuse(reason, false);
  }

  void close() {
    refuse(new RuntimeEndedException("The pool was closed", null), true);
  }

  private void refuse(RuntimeException reason, boolean closes) {
    List<Request> failed;
    synchronized (this) {
      if (isClosed || !(closes || serving.isEmpty())) {
        return;
      }
      isClosed = closes;
      refusal = reason;
      failed = List.copyOf(waiting);
    }
    failed.forEach(request -> request.result.completeExceptionally(reason));
  }

  private void tell(Guest guest) {
    guest.submitFrom(() -> take(guest));
  }

  /** On the guest's own thread. */
  private @Nullable Call take(Guest guest) {
    Request next;
    boolean hasMore;
    synchronized (this) {
      if (!serving.contains(guest)) {
        return null;
      }
      next = waiting.isEmpty() ? null : waiting.removeFirst();
      hasMore = !waiting.isEmpty();
      if (!hasMore) {
        // One that had no call is told first next time, so that calls spread out.
        if (next == null) {
          idle.addFirst(guest);
        } else {
          idle.addLast(guest);
        }
      }
    }
    if (hasMore) {
      tell(guest);
    }
    return next == null ? null : next.callFor(guest);
  }

  private synchronized void withdraw(Request request) {
    waiting.remove(request);
  }

  private synchronized void remove(Guest guest) {
    serving.remove(guest);
    idle.remove(guest);
  }
}
