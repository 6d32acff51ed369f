package dev.gyre.node.zlib;

import java.lang.ref.Cleaner;

/**
 * Counts the native memory of open codecs. The collector sees only their small Java side, so
 * without a nudge it would let gigabytes of dropped ones pile up. The JDK does the same for direct
 * buffers.
 */
final class NativeLoad {
  private static final long LEAST_GROWTH = 192L << 20;
  private static final Cleaner CLEANER = Cleaner.create();

  // Guarded by the class.
  private static long held;
  private static long leastHeld;

  private NativeLoad() {}

  /** {@code free} runs when the result is cleaned, or else once {@code owner} is garbage. */
  static Cleaner.Cleanable hold(Object owner, long bytes, Runnable free) {
    if (isCollectionDue(bytes)) {
      System.gc();
    }
    return CLEANER.register(
        owner,
        () -> {
          free.run();
          release(bytes);
        });
  }

  /** A collection costs about as much as the heap holds, so a large heap waits for longer. */
  private static synchronized boolean isCollectionDue(long added) {
    held += added;
    Runtime jvm = Runtime.getRuntime();
    long allowed =
        Math.max(LEAST_GROWTH, Math.max(leastHeld, jvm.totalMemory() - jvm.freeMemory()));
    boolean isDue = held - leastHeld > allowed;
    if (isDue) {
      leastHeld = held;
    }
    return isDue;
  }

  private static synchronized void release(long bytes) {
    held -= bytes;
    leastHeld = Math.min(leastHeld, held);
  }
}
