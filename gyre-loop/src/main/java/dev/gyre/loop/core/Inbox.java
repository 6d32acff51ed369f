package dev.gyre.loop.core;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Tasks from other threads, in a lock-free chain of arrays. A post is one exchange on the first
 * empty slot. Closing contends for that same slot, so a task is either accepted and run, or
 * rejected.
 */
public final class Inbox {
  private static final int CHUNK_SIZE = 512;
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);

  /** Each look at the newest slots stalls a busy poster, so the loop then waits this long. */
  private static final long PAUSE_NANOS = 10_000;

  private enum Mark {
    TAKEN,
    CLOSED
  }

  /** Slots fill in order, and never become empty again. */
  private static final class Chunk {
    final @Nullable Object[] slots = new Object[CHUNK_SIZE];

    /** Only once all slots have had a task. */
    final AtomicReference<@Nullable Chunk> next = new AtomicReference<>();

    final long start;

    /** A hint for posters, who race on it: no slot before this one is empty. */
    int firstUnknown;

    Chunk(long start) {
      this.start = start;
    }

    Chunk following() {
      if (next.get() == null) {
        next.compareAndSet(null, new Chunk(start + CHUNK_SIZE));
      }
      return requireNonNull(next.get());
    }
  }

  /** Each batch gets new ones, which keeps them off the cache lines that posters read. */
  private static final class Cursor {
    Chunk chunk;
    int at;

    Cursor(Chunk chunk, int at) {
      this.chunk = chunk;
      this.at = at;
    }

    long position() {
      return chunk.start + at;
    }

    boolean hasTask() {
      Object found = SLOT.getVolatile(chunk.slots, at);
      return found != null && found != Mark.CLOSED;
    }

    void advance() {
      if (at + 1 < CHUNK_SIZE) {
        at++;
      } else {
        chunk = chunk.following();
        at = 0;
      }
    }
  }

  private final Runnable checkPoster;
  private final Runnable wakeUp;
  private final int limit;

  /** A hint too. */
  private volatile Chunk newest = new Chunk(0);

  /** The snapshot runs from {@code next} to {@code end}. */
  private Cursor next = new Cursor(newest, 0);

  private Cursor end = new Cursor(newest, 0);
  private volatile long endPosition;
  private boolean isContended;
  private long contendedAt;

  Inbox(Runnable checkPoster, Runnable wakeUp, int limit) {
    this.checkPoster = checkPoster;
    this.wakeUp = wakeUp;
    this.limit = limit;
  }

  /** Safe from any thread. */
  public void post(Runnable task) {
    push(task, limit);
  }

  /** For the one reply that a request is owed, which must not be refused. Safe from any thread. */
  void postBeyondLimit(Runnable task) {
    push(task, Long.MAX_VALUE);
  }

  boolean isEmpty() {
    return !anyTaken() && !end.hasTask();
  }

  /**
   * Snapshots the posted tasks for {@link #nextTaken}, unless an earlier snapshot is unfinished.
   */
  void takePosted() {
    if (anyTaken() || !end.hasTask()) {
      return;
    }
    while (isContended && System.nanoTime() - contendedAt < PAUSE_NANOS) {
      Thread.onSpinWait();
    }
    extendSnapshot();
    // No task has run yet, so one more is no reply: a thread is posting a stream of them.
    isContended = end.hasTask();
    if (isContended) {
      contendedAt = System.nanoTime();
      // Its poster may have seen the old end, and so not known that it was first.
      wakeUp.run();
    }
  }

  @Nullable Runnable nextTaken() {
    if (!anyTaken()) {
      return null;
    }
    Runnable task = (Runnable) next.chunk.slots[next.at];
    next.chunk.slots[next.at] = Mark.TAKEN;
    next.advance();
    return task;
  }

  /** Rejects further tasks and takes those already accepted. Only once. */
  void close() {
    append(Mark.CLOSED, Long.MAX_VALUE);
    extendSnapshot();
  }

  private void push(Runnable task, long limit) {
    checkPoster.run();
    // Whoever posts the first task after a snapshot wakes the loop for all that follow.
    if (append(task, limit) == endPosition) {
      wakeUp.run();
    }
  }

  /** Returns the task's position. */
  private long append(Object task, long limit) {
    Chunk chunk = newest;
    for (int at = chunk.firstUnknown; ; at++) {
      if (at == CHUNK_SIZE) {
        chunk = chunk.following();
        newest = chunk;
        at = 0;
      }
      if (chunk.start + at - endPosition >= limit) {
        throw new RejectedExecutionException(limit + " tasks already wait for the event loop");
      }
      Object found = SLOT.compareAndExchange(chunk.slots, at, (Object) null, task);
      if (found == null) {
        chunk.firstUnknown = task == Mark.CLOSED ? at : at + 1;
        return chunk.start + at;
      }
      if (found == Mark.CLOSED) {
        throw new RejectedExecutionException("The event loop is closed");
      }
    }
  }

  private boolean anyTaken() {
    return next.at != end.at || next.chunk != end.chunk;
  }

  private void extendSnapshot() {
    Cursor scan = new Cursor(end.chunk, end.at);
    for (Chunk later = scan.chunk.next.get(); later != null; later = later.next.get()) {
      scan.chunk = later;
      scan.at = 0;
    }
    while (scan.hasTask()) {
      scan.advance();
    }
    next = new Cursor(next.chunk, next.at);
    end = scan;
    endPosition = scan.position();
  }
}
