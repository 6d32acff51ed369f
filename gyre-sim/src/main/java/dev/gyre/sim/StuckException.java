package dev.gyre.sim;

/** The program is alive, but no event will ever come. The message says what each host awaits. */
public final class StuckException extends SimulationException {
  private static final long serialVersionUID = 1;

  StuckException(String message) {
    super(message);
  }
}
