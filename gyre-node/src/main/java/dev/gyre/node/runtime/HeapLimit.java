package dev.gyre.node.runtime;

import dev.gyre.node.engine.Footprint;
import dev.gyre.node.engine.FootprintProbe;
import dev.gyre.node.engine.JsRealm;
import dev.gyre.node.system.Collector;

/**
 * Notices when a program holds more than its limit, or is about to fill the heap that it shares.
 * Measuring takes time, so it waits until a collection has left enough in the heap for either.
 */
public final class HeapLimit implements AutoCloseable {
  private static final Runtime JVM = Runtime.getRuntime();

  private final FootprintProbe probe;
  private final long limit;
  private final Runnable onExceeded;
  private final Runnable stopListening;

  // Guarded by this.
  private long leastUsed = used();
  private long room;
  private long usedWhenCleared;

  /** Create it on the realm's thread, where {@code onExceeded} runs, within its JavaScript. */
  public HeapLimit(JsRealm realm, long limit, Runnable onExceeded) {
    probe = new FootprintProbe(realm);
    this.limit = limit;
    this.onExceeded = onExceeded;
    room = limit;
    stopListening = Collector.listen(_ -> collected());
  }

  /** As the constructor, with a limit on what the program takes of the JVM's heap. */
  public static HeapLimit ofHeapBytes(JsRealm realm, long bytes, Runnable onExceeded) {
    return new HeapLimit(realm, bytes == Long.MAX_VALUE ? bytes : bytes / 2, onExceeded);
  }

  @Override
  public void close() {
    stopListening.run();
  }

  private synchronized void collected() {
    long used = used();
    leastUsed = Math.min(leastUsed, used);
    long share = shareToBlame(used);
    usedWhenCleared = Math.min(usedWhenCleared, used);
    boolean isSuspect = share < Long.MAX_VALUE && used - usedWhenCleared > JVM.maxMemory() / 64;
    if (used - leastUsed >= room || isSuspect) {
      probe.measure(Math.min(limit, share), footprint -> judge(footprint, share));
    }
  }

  private void judge(Footprint footprint, long share) {
    if (footprint.objects() > limit || (footprint.total() > share && isToBlame(footprint))) {
      onExceeded.run();
    }
    synchronized (this) {
      leastUsed = used();
      usedWhenCleared = leastUsed;
      room = Math.max(limit - footprint.objects(), limit / 8);
    }
  }

  /** A collection of the young objects leaves old garbage, which makes the heap look fuller. */
  private static boolean isToBlame(Footprint footprint) {
    System.gc();
    return footprint.total() > shareToBlame(used());
  }

  /**
   * The fuller the heap, the less a program may hold. The engine needs about twice its footprint.
   */
  private static long shareToBlame(long used) {
    long heap = JVM.maxMemory();
    double fullness = (double) used / heap;
    return fullness > 0.92 ? heap / 16 : fullness > 0.8 ? heap / 5 : Long.MAX_VALUE;
  }

  private static long used() {
    return JVM.totalMemory() - JVM.freeMemory();
  }
}
