package dev.gyre.http.tls;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.door.LoopDoor;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Map;
import java.util.Queue;
import java.util.WeakHashMap;

/**
 * Spreads the handshakes of a loop's servers over its iterations. Each step costs about a
 * millisecond of arithmetic, so a crowd of them in one poll phase would hold up every open
 * connection. They stay on the loop, since the pool may be full of jobs that block.
 */
final class HandshakeTurns {
  private static final long NANOS_PER_ITERATION = 1_000_000;

  private static final Map<EventLoop, HandshakeTurns> OF_LOOP =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** A connection has one step here at most, since it reads nothing until that has run. */
  private final Queue<Runnable> steps = new ArrayDeque<>();

  /** The steps refer to their loop, which the map must not keep alive. */
  private final Runnable forget = steps::clear;

  private HandshakeTurns() {}

  static void await(EventLoop loop, Runnable step) {
    HandshakeTurns turns = OF_LOOP.computeIfAbsent(loop, _ -> new HandshakeTurns());
    if (turns.steps.isEmpty()) {
      LoopDoor.forHandles(loop).atClose(turns.forget);
      loop.setImmediate(() -> turns.run(loop));
    }
    turns.steps.add(step);
  }

  private void run(EventLoop loop) {
    Backend clock = LoopDoor.forHandles(loop).backend();
    long start = clock.nanoTime();
    try {
      do {
        steps.remove().run();
      } while (!steps.isEmpty() && clock.nanoTime() - start < NANOS_PER_ITERATION);
    } finally {
      if (steps.isEmpty()) {
        LoopDoor.forHandles(loop).notAtClose(forget);
      } else {
        loop.setImmediate(() -> run(loop));
      }
    }
  }
}
