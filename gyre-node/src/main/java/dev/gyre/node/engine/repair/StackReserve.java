package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.runtime.Errors;

/**
 * Ends a recursion while the thread still has stack to spare. The JVM never retries a class whose
 * initialisation overflowed, so a program that first used {@code Error} or {@code Date} at the very
 * end of its stack would break them for every runtime.
 *
 * <p>Java cannot ask how much stack is left, but it can try to use it. That is done each time the
 * calls go a stretch deeper than was last found to be safe.
 */
final class StackReserve {
  private static final int STRETCH = 24;

  /** Programs spend most of their time above this depth, where even a small stack has room. */
  private static final int SHALLOW = 96;

  /** About 200 KiB: a stretch of large frames, and then the loading of a chain of classes. */
  private static final int PROBE_FRAMES = 800;

  private int depth;
  private int safeDepth = SHALLOW;

  /** Returns what to give to {@link #leave}. Throws a RangeError if the reserve is all there is. */
  int enter(Node function) {
    int outer = depth;
    if (CompilerDirectives.injectBranchProbability(
        CompilerDirectives.SLOWPATH_PROBABILITY, outer >= SHALLOW)) {
      check(outer, function);
    }
    depth = outer + 1;
    return outer;
  }

  void leave(int outer) {
    depth = outer;
    if (outer + 2 * STRETCH < safeDepth) {
      // The next descent may have larger frames than the one that was measured.
      safeDepth = outer + STRETCH;
    }
  }

  private void check(int outer, Node function) {
    if (outer >= safeDepth) {
      probe(function);
      safeDepth = outer + STRETCH;
    }
  }

  @TruffleBoundary
  private static void probe(Node function) {
    try {
      var _ = occupy(PROBE_FRAMES, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    } catch (StackOverflowError _) {
      throw Errors.createRangeErrorStackOverflow(null, function);
    }
  }

  /**
   * Each argument is needed after the call, so a frame is about as large compiled as interpreted.
   */
  private static long occupy(
      int frames,
      long a,
      long b,
      long c,
      long d,
      long e,
      long f,
      long g,
      long h,
      long i,
      long j,
      long k,
      long l,
      long m,
      long n,
      long o,
      long p) {
    if (frames == 0) {
      return 0;
    }
    long below = occupy(frames - 1, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, a + frames);
    return (((((((below ^ a) + b) ^ c) + d) ^ e) + f) ^ g)
        + (((((((below + h) ^ i) + j) ^ k) + l) ^ m) + n) * (below ^ o) * (below ^ p);
  }
}
