package dev.gyre.trace;

import dev.gyre.loop.backend.WorkKind;

/** The kinds of work that share the thread pool. */
public enum PoolWork {
  FILE,
  /** Name look-ups, which get at most half the threads. */
  LOOKUP,
  /** What was given to {@code queueWork}. */
  USER;

  static PoolWork of(WorkKind kind) {
    return switch (kind) {
      case FILE -> FILE;
      case LOOKUP -> LOOKUP;
      case USER -> USER;
    };
  }
}
