package dev.gyre.trace;

import dev.gyre.loop.backend.WorkKind;

/** The kinds of work that a loop's pools run. */
public enum PoolWork {
  FILE,
  /** Name look-ups, which get at most half the threads. */
  LOOKUP,
  /** What was given to {@code queueWork}, on any pool. */
  USER;

  static PoolWork of(WorkKind kind) {
    return switch (kind) {
      case FILE -> FILE;
      case LOOKUP -> LOOKUP;
      case USER -> USER;
    };
  }
}
