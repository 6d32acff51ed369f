package dev.gyre.loop.core;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.core.Coroutine.State;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedCollection;
import java.util.SequencedSet;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what happens when an async function blocks. As a rule the loop waits with it, so that
 * nothing else runs in the middle of the function. But if only the loop can release the lock, the
 * function is set aside, and goes on as a promise job once the lock is free.
 */
final class LockWaits {
  /** Most waits are for another thread, and over before it pays to ask who holds the lock. */
  private static final long BRIEF_NANOS = 1_000_000;

  /** How long the loop waits where it cannot know that the wait is in vain. */
  private static final long PATIENCE_NANOS = 1_000_000_000;

  private final Core core;
  private final Map<AwaitedLock, Line> lines = new LinkedHashMap<>();
  private boolean reviewIsQueued;

  /** The functions that were set aside for one lock. */
  private static final class Line {
    final AwaitedLock lock;
    final SequencedSet<Coroutine> waiters = new LinkedHashSet<>();
    @Nullable Coroutine holder;

    /**
     * Whether this loop held the lock last, so that a waiter is about to be woken if it is free.
     */
    boolean wasOurs;

    boolean keepsAlive;
    boolean isReported;

    Line(AwaitedLock lock) {
      this.lock = lock;
    }
  }

  LockWaits(Core core) {
    this.core = core;
  }

  /** Waits until {@code function} can go on. Returns false if it has been set aside instead. */
  boolean outwait(Coroutine function) {
    List<Coroutine> alone = List.of(function);
    for (long patience = lines.isEmpty() ? BRIEF_NANOS : 0;
        firstToRun(alone, patience) == null;
        patience = PATIENCE_NANOS) {
      AwaitedLock lock = AwaitedLock.of(function);
      if (lock != null && setsAside(function, lock, patience == PATIENCE_NANOS)) {
        return false;
      }
    }
    return true;
  }

  /** They may have released a lock. */
  void functionsRan() {
    if (!lines.isEmpty() && !reviewIsQueued) {
      reviewIsQueued = true;
      core.dispatcher.addJob(this::review);
    }
  }

  /** Lets the next waiter of each free lock go on. Returns whether any function ran. */
  boolean review() {
    reviewIsQueued = false;
    boolean anyRan = false;
    for (Line line : List.copyOf(lines.values())) {
      anyRan |= review(line);
    }
    return anyRan;
  }

  /** For a loop with nothing left to do, so that no holder can go on. False if none is stuck. */
  boolean breakDeadlock() {
    for (Line line : lines.values()) {
      Coroutine holder = line.holder;
      if (holder != null && holder.state == State.AWAITING) {
        holder.failWith(account(line, line.waiters.getFirst()));
        return true;
      }
    }
    lines.values().stream().filter(line -> line.holder != null).forEach(this::report);
    return !lines.isEmpty() && !core.dispatcher.isDrained();
  }

  private boolean setsAside(Coroutine function, AwaitedLock lock, boolean isOverdue) {
    Line line = lines.getOrDefault(lock, new Line(lock));
    line.holder = holderOf(line, function);
    boolean isOurs = line.holder != null || lock.isHeldByThisThread();
    // With others in line, the lock may be offered to one of them, who can only run if this one
    // yields.
    if (!isOurs && line.waiters.isEmpty() && !(isOverdue && mayBeOurs(function, lock))) {
      return false;
    }
    line.wasOurs |= isOurs;
    line.waiters.add(function);
    lines.put(lock, line);
    function.state = State.SET_ASIDE;
    if (core.backend.kind() != BackendKind.SIM) {
      function.onUnblocked = () -> core.forHandles.post(this::functionsRan);
    }
    return true;
  }

  private boolean mayBeOurs(Coroutine function, AwaitedLock lock) {
    boolean othersAreUnfinished = function.older != null || function.newer != null;
    return (lock.isAnonymous() && othersAreUnfinished)
        || (lock.isFuture() && core.coroutines.promisedFutures > 0);
  }

  private boolean review(Line line) {
    Coroutine holder = holderOf(line, null);
    boolean isOurs = holder != null || line.lock.isHeldByThisThread();
    Coroutine next = firstToRun(line.waiters, line.wasOurs && !isOurs ? PATIENCE_NANOS : 0);
    line.holder = holder;
    line.wasOurs = isOurs || (next != null && !line.lock.isAnonymous());
    if (next != null) {
      line.waiters.remove(next);
      next.onUnblocked = null;
      if (line.waiters.isEmpty()) {
        lines.remove(line.lock);
      }
    }
    // A holder of this loop's is kept alive by what it awaits. Any other wait ends from outside.
    keepAlive(
        line,
        line.waiters.stream()
            .anyMatch(waiter -> !isOurs || waiter.thread.getState() == Thread.State.TIMED_WAITING));
    if (next != null) {
      core.driver.run(next);
      return true;
    }
    if (isOurs && holder == null) {
      report(line);
    }
    return holder != null && breaksCycle(line, holder);
  }

  private boolean breaksCycle(Line line, Coroutine holder) {
    Optional<Coroutine> needed =
        line.waiters.stream()
            .filter(waiter -> holder.state == State.AWAITING && holder.waitsFor(waiter))
            .filter(waiter -> waiter.thread.getState() != Thread.State.TIMED_WAITING)
            .findFirst();
    needed.ifPresent(waiter -> holder.failWith(account(line, waiter)));
    return needed.isPresent();
  }

  /** As an uncaught exception, since there is no await to throw it from. */
  private void report(Line line) {
    if (!line.isReported && !core.turn.isClosing()) {
      line.isReported = true;
      RuntimeException deadlock = new IllegalStateException(account(line, line.waiters.getFirst()));
      core.dispatcher.addJob(
          () -> {
            throw deadlock;
          });
    }
  }

  private static String account(Line line, Coroutine waiter) {
    String holder =
        line.holder == null
            ? "The code that runs the loop holds it"
            : "The one at " + placeOf(line.holder) + " holds it, and cannot go on";
    return "Deadlock: the async function at %s waits for %s. %s. Across an await, use an AsyncSemaphore."
        .formatted(placeOf(waiter), line.lock, holder);
  }

  /**
   * Asking a function for its monitors is slow, so the search ends if {@code blocked} can go on.
   */
  private @Nullable Coroutine holderOf(Line line, @Nullable Coroutine blocked) {
    return Stream.concat(Stream.ofNullable(line.holder), core.coroutines.newestFirst())
        .takeWhile(_ -> blocked == null || !blocked.canRun())
        .filter(function -> !function.equals(blocked) && line.lock.isHeldBy(function))
        .findFirst()
        .orElse(null);
  }

  private static String placeOf(Coroutine function) {
    return Objects.toString(function.site(), "an unknown line");
  }

  private void keepAlive(Line line, boolean keepsAlive) {
    core.liveness.adjust(Boolean.compare(keepsAlive, line.keepsAlive));
    line.keepsAlive = keepsAlive;
  }

  /** Null if none of them can run within the time. */
  private static @Nullable Coroutine firstToRun(
      SequencedCollection<Coroutine> functions, long nanos) {
    Coroutine found = firstToRun(functions);
    if (found != null || nanos == 0) {
      return found;
    }
    Thread self = Thread.currentThread();
    Runnable wake = () -> LockSupport.unpark(self);
    Runnable usual = functions.getFirst().onUnblocked;
    functions.forEach(function -> function.onUnblocked = wake);
    boolean interrupted = false;
    long deadline = System.nanoTime() + nanos;
    for (long left = nanos;
        firstToRun(functions) == null && left > 0;
        left = deadline - System.nanoTime()) {
      LockSupport.parkNanos(left);
      interrupted |= Thread.interrupted();
    }
    functions.forEach(function -> function.onUnblocked = usual);
    if (interrupted) {
      self.interrupt();
    }
    return firstToRun(functions);
  }

  private static @Nullable Coroutine firstToRun(Collection<Coroutine> functions) {
    return functions.stream().filter(Coroutine::canRun).findFirst().orElse(null);
  }
}
