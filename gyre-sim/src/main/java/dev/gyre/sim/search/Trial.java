package dev.gyre.sim.search;

import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Plan;

/** One run, and whether it had the outcome that is being explained. */
public record Trial(Plan plan, boolean isBad, Journal journal) {
  /** Makes runs for a {@link Narrowing}. */
  public interface Runner {
    Trial run(Plan plan, Journal.Detail detail);
  }
}
