package dev.gyre.loop;

/** When ticks and promise jobs run. */
public enum Microtasks {
  /** After every callback, as in Node 11 and later. The default. */
  PER_CALLBACK,
  /** At the end of every phase, as timers and immediates had it before Node 11. */
  PER_PHASE
}
