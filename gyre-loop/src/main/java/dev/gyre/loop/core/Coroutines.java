package dev.gyre.loop.core;

import java.util.LinkedHashSet;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** The async functions of a loop that have not ended, and the one that runs now. */
public final class Coroutines {
  private final SequencedSet<Coroutine> unfinished = new LinkedHashSet<>();
  private @Nullable Coroutine current;

  public Coroutine current() {
    if (current == null) {
      throw new IllegalStateException("await() works only inside loop.async(...)");
    }
    return current;
  }

  boolean anyRunning() {
    return current != null;
  }

  @Nullable Coroutine swapCurrent(@Nullable Coroutine next) {
    Coroutine previous = current;
    current = next;
    return previous;
  }

  void started(Coroutine coroutine) {
    unfinished.add(coroutine);
  }

  void ended(Coroutine coroutine) {
    unfinished.remove(coroutine);
  }

  /** Newest first, so that a callee's finally blocks run before its caller's. */
  void abandonAll() {
    while (!unfinished.isEmpty()) {
      unfinished.getLast().abandon();
    }
  }
}
