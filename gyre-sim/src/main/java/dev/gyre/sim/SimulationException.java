package dev.gyre.sim;

/** Why a simulation cannot go on. */
public abstract sealed class SimulationException extends RuntimeException
    permits StuckException, LimitExceededException, NotSimulatedException {
  private static final long serialVersionUID = 1;

  SimulationException(String message) {
    super(message);
  }
}
