package dev.gyre.sim;

/** The program ran past its limit of time or steps. The message says what kept each host alive. */
public final class LimitExceededException extends SimulationException {
  private static final long serialVersionUID = 1;

  LimitExceededException(String message) {
    super(message);
  }
}
