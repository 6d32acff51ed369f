package dev.gyre.sim.kernel;

import dev.gyre.sim.choice.Chance;

/** What all the hosts of a simulation share. */
public record World(Timeline timeline, Chance chance, JobThreads jobs, Strands strands) {
  public static World of(Chance chance) {
    Timeline timeline = new Timeline();
    return new World(timeline, chance, new JobThreads(), new Strands(timeline, chance));
  }
}
