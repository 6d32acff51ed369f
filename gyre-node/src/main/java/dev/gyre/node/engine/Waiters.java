package dev.gyre.node.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * Who is in Atomics.wait or waitAsync on one shared memory. The engine's own waiting reaches no
 * safepoint, so it could not be stopped, and wakes no loop. Safe from any thread.
 */
public final class Waiters {
  private final Map<Integer, Deque<Runnable>> byOffset = new HashMap<>();

  Waiters() {}

  /** {@code wake} runs on the notifying thread, and must not block. */
  public synchronized void add(int offset, Runnable wake) {
    byOffset.computeIfAbsent(offset, _ -> new ArrayDeque<>()).add(wake);
  }

  /** False if it has been woken. */
  public synchronized boolean remove(int offset, Runnable wake) {
    Deque<Runnable> waiting = byOffset.get(offset);
    if (waiting == null || !waiting.remove(wake)) {
      return false;
    }
    if (waiting.isEmpty()) {
      byOffset.remove(offset);
    }
    return true;
  }

  /** Wakes those that have waited longest, and returns how many. */
  public synchronized int wake(int offset, long limit) {
    int woken = 0;
    for (; woken < limit && byOffset.containsKey(offset); woken++) {
      Runnable first = byOffset.get(offset).getFirst();
      remove(offset, first);
      first.run();
    }
    return woken;
  }
}
