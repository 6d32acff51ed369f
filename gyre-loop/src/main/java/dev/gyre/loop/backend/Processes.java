package dev.gyre.loop.backend;

/** Starts other programs. */
public interface Processes {
  /** Returns once the program runs, or throws why it cannot. */
  ProcessChannel spawn(Launch launch);
}
