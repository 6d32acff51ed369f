package dev.gyre.sim;

/** The program asked for something that no seed can decide, such as a child process. */
public final class NotSimulatedException extends SimulationException {
  private static final long serialVersionUID = 1;

  NotSimulatedException(String what) {
    super("A simulation cannot have " + what + ", which no seed could replay");
  }
}
