package dev.gyre.loop.observe;

/** Where in its iteration a loop is. */
public enum Phase {
  /** Before any phase: the main script, and the ticks and promise jobs that precede a run. */
  MAIN,
  TIMERS,
  PENDING,
  IDLE,
  PREPARE,
  POLL,
  CHECK,
  CLOSE
}
