package dev.gyre.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** Runs a program under many seeds. */
final class Seeds {
  private Seeds() {}

  /** The distinct logs that seeds 1 to 50 give, each as one line. */
  static Set<String> outcomes(BiConsumer<Simulation, List<String>> program) {
    Set<String> outcomes = new TreeSet<>();
    for (long seed = 1; seed <= 50; seed++) {
      outcomes.add(outcome(seed, program));
    }
    return outcomes;
  }

  static String outcome(long seed, BiConsumer<Simulation, List<String>> program) {
    List<String> log = new ArrayList<>();
    try (Simulation sim = Simulation.create(seed)) {
      program.accept(sim, log);
    }
    return String.join(" ", log);
  }
}
