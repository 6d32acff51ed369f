package dev.gyre.trace;

import dev.gyre.loop.observe.Phase;

/** Where in its iteration a loop is. */
public enum LoopPhase {
  /** Before any phase: a main script, and the ticks and promise jobs that precede a run. */
  MAIN,
  TIMERS,
  PENDING,
  IDLE,
  PREPARE,
  /** The callbacks of I/O, of the pool and of posted tasks; not the wait for them. */
  POLL,
  CHECK,
  CLOSE;

  static LoopPhase of(Phase phase) {
    return valueOf(phase.name());
  }
}
