package dev.gyre.loop.core;

import org.jspecify.annotations.Nullable;

/**
 * Ticks or promise jobs, first in and first out. No slot is used twice, so the chunks are as young
 * as the jobs: G1 takes a memory fence for each store into an old array, as an ArrayDeque's soon
 * is. A burst leaves no large array behind either.
 */
final class MicrotaskQueue {
  private static final int CHUNK_SIZE = 256;

  private static final class Chunk {
    final @Nullable Runnable[] jobs = new Runnable[CHUNK_SIZE];
    @Nullable Chunk next;
  }

  private Chunk oldest = new Chunk();
  private Chunk newest = oldest;
  private int taken;
  private int added;

  boolean isEmpty() {
    return taken == added && oldest == newest;
  }

  void add(Runnable job) {
    if (added == CHUNK_SIZE) {
      Chunk fresh = new Chunk();
      newest.next = fresh;
      newest = fresh;
      added = 0;
    }
    newest.jobs[added++] = job;
  }

  @Nullable Runnable poll() {
    if (taken == CHUNK_SIZE) {
      Chunk next = oldest.next;
      if (next == null) {
        return null;
      }
      // A dead chunk in the old generation would keep every later one alive.
      oldest.next = null;
      oldest = next;
      taken = 0;
    }
    Runnable job = oldest.jobs[taken];
    if (job != null) {
      oldest.jobs[taken++] = null;
    }
    return job;
  }
}
