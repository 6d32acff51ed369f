package dev.gyre.loop.core;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/** A monitor, or a lock of {@code java.util.concurrent}, that an async function is blocked on. */
record AwaitedLock(Object lock, boolean isMonitor) {
  /** These have holders, but do not know them. */
  private static final Set<Class<?>> ANONYMOUS =
      Set.of(Semaphore.class, ReentrantReadWriteLock.class, StampedLock.class);

  /** Null if it sleeps, waits for I/O or can run by now. */
  static @Nullable AwaitedLock of(Coroutine function) {
    boolean isMonitor = function.thread.getState() == Thread.State.BLOCKED;
    Object lock = JdkThreads.awaitedBy(function.thread);
    return lock == null ? null : new AwaitedLock(lock, isMonitor);
  }

  boolean isHeldBy(Coroutine function) {
    if (!isMonitor) {
      return owner() == function.thread;
    }
    List<?> held =
        function.monitors != null ? function.monitors : JdkThreads.monitorsOf(function.thread);
    function.monitors = held;
    return held.stream().anyMatch(this::is);
  }

  boolean isHeldByThisThread() {
    return isMonitor ? Thread.holdsLock(lock) : owner() == Thread.currentThread();
  }

  boolean isAnonymous() {
    return !isMonitor && ANONYMOUS.contains(lock.getClass().getNestHost()) && owner() == null;
  }

  boolean isFuture() {
    return !isMonitor && lock.getClass().getNestHost() == CompletableFuture.class;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AwaitedLock that && is(that.lock) && isMonitor == that.isMonitor;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(lock);
  }

  /** Not the lock's own text, which may need the lock. */
  @Override
  public String toString() {
    Class<?> type = isMonitor ? lock.getClass() : lock.getClass().getNestHost();
    return (isMonitor ? "the monitor of " : "the lock ")
        + type.getName()
        + "@"
        + Integer.toHexString(hashCode());
  }

  @SuppressWarnings("ReferenceEquality") // Equal objects are still different locks.
  private boolean is(@Nullable Object other) {
    return lock == other;
  }

  private @Nullable Thread owner() {
    return lock instanceof AbstractOwnableSynchronizer owned ? JdkThreads.ownerOf(owned) : null;
  }
}
