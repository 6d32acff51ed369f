package dev.gyre.loop.core;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The async functions of a loop that have not ended, and the one that runs now. */
public final class Coroutines {
  /** How many of the loop's pending promises have been made into futures. */
  public int promisedFutures;

  @Nullable Coroutine current;

  // Linked through the functions themselves, since a server starts one for each request.
  private @Nullable Coroutine newest;

  public Coroutine current() {
    if (current == null) {
      throw new IllegalStateException("await() works only inside loop.async(...)");
    }
    return current;
  }

  public boolean anyRunning() {
    return current != null;
  }

  boolean anyUnfinished() {
    return newest != null;
  }

  Stream<Coroutine> newestFirst() {
    return Stream.iterate(newest, Objects::nonNull, function -> function.older);
  }

  void started(Coroutine function) {
    function.older = newest;
    if (newest != null) {
      newest.newer = function;
    }
    newest = function;
  }

  void ended(Coroutine function) {
    if (function.older != null) {
      function.older.newer = function.newer;
    }
    if (function.newer != null) {
      function.newer.older = function.older;
    } else {
      newest = function.older;
    }
    function.older = null;
    function.newer = null;
  }

  /**
   * The newest, so that a callee's finally blocks run before its caller's. False if none awaits.
   */
  boolean abandonOne() {
    Optional<Coroutine> next =
        newestFirst().filter(function -> function.state == Coroutine.State.AWAITING).findFirst();
    next.ifPresent(Coroutine::abandon);
    return next.isPresent();
  }
}
