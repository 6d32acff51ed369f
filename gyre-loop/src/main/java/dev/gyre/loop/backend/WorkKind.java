package dev.gyre.loop.backend;

/** What a pool job does, which decides how it is scheduled. */
public enum WorkKind {
  FILE,
  /** Can take seconds, so look-ups get at most half the threads. */
  LOOKUP,
  /** The only kind that closing the loop interrupts. */
  USER
}
