package dev.gyre.loop;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Tasks from other threads, on a lock-free stack that the loop takes whole. Posting and closing
 * contend for the same reference, so a task is either accepted and run, or rejected.
 */
final class Inbox {
  private static final class Node {
    final Runnable task;
    @Nullable Node below;
    int height;

    Node(Runnable task) {
      this.task = task;
    }
  }

  private static final Node CLOSED = new Node(() -> {});

  private final AtomicReference<@Nullable Node> top = new AtomicReference<>();
  private final Deque<Runnable> taken = new ArrayDeque<>();
  private final Runnable checkPoster;
  private final Runnable wakeUp;
  private final int limit;

  Inbox(Runnable checkPoster, Runnable wakeUp, int limit) {
    this.checkPoster = checkPoster;
    this.wakeUp = wakeUp;
    this.limit = limit;
  }

  /** Safe from any thread. */
  void post(Runnable task) {
    push(task, limit);
  }

  /** For the one reply that a request is owed, which must not be refused. Safe from any thread. */
  void postBeyondLimit(Runnable task) {
    push(task, Integer.MAX_VALUE);
  }

  private void push(Runnable task, int limit) {
    checkPoster.run();
    Node node = new Node(task);
    Node below;
    do {
      below = top.get();
      if (below == CLOSED) {
        throw new RejectedExecutionException("The event loop is closed");
      }
      node.below = below;
      node.height = below == null ? 1 : below.height + 1;
      if (node.height > limit) {
        throw new RejectedExecutionException(limit + " tasks already wait for the event loop");
      }
    } while (!top.compareAndSet(below, node));
    // Whoever pushed the bottom task wakes the loop for all above it.
    if (below == null) {
      wakeUp.run();
    }
  }

  boolean isEmpty() {
    return taken.isEmpty() && !anyPosted();
  }

  /**
   * Snapshots the posted tasks for {@link #nextTaken}, unless an earlier snapshot is unfinished.
   */
  void takePosted() {
    if (taken.isEmpty() && anyPosted()) {
      take(top.getAndSet(null), taken);
    }
  }

  @Nullable Runnable nextTaken() {
    return taken.poll();
  }

  /** Rejects further tasks and takes those already accepted. */
  void close() {
    Deque<Runnable> last = new ArrayDeque<>();
    take(top.getAndSet(CLOSED), last);
    taken.addAll(last);
  }

  private boolean anyPosted() {
    Node newest = top.get();
    return newest != null && newest != CLOSED;
  }

  private static void take(@Nullable Node newest, Deque<Runnable> into) {
    for (Node node = newest; node != null; node = node.below) {
      into.addFirst(node.task);
    }
  }
}
