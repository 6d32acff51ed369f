package dev.gyre.sim.search;

import dev.gyre.sim.choice.Choice;
import dev.gyre.sim.choice.Decision;
import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Plan;
import dev.gyre.sim.choice.Stalls;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * Finds the least that turns a good run into a bad one.
 *
 * <p>It starts from the run in which every choice falls the usual way, and keeps as few of a seed's
 * other choices as still change that run's outcome. If the last of those is a delay, it then finds
 * the very length at which the outcome flips. The runs on either side of that differ in the order
 * of two steps, and in nothing before them.
 */
public final class Narrowing {
  /** Past this it makes do with the choices that it has left. */
  private static final int MAX_RUNS_TO_DROP = 150;

  /** Less than the quickest callback takes. */
  private static final long RESOLUTION_NANOS = 100;

  private final long seed;
  private final Trial.Runner runner;
  private boolean isUsuallyBad;
  private int runs;

  private Narrowing(long seed, Trial.Runner runner) {
    this.seed = seed;
    this.runner = runner;
  }

  /**
   * Empty if no order accounts for the outcome. {@code goodSeed} is asked for only if the usual run
   * is bad too.
   */
  public static Optional<Race> narrow(
      long badSeed, Supplier<OptionalLong> goodSeed, Trial.Runner runner) {
    return new Narrowing(badSeed, runner).narrow(goodSeed);
  }

  private Optional<Race> narrow(Supplier<OptionalLong> goodSeed) {
    isUsuallyBad = isBad(List.of());
    OptionalLong other = isUsuallyBad ? goodSeed.get() : OptionalLong.of(seed);
    if (other.isEmpty()) {
      return Optional.empty();
    }
    List<Decision> all =
        runner.run(Plan.of(other.getAsLong()), Journal.Detail.ALL).journal().decisions;
    List<Decision> large =
        all.stream()
            .filter(
                one ->
                    one.choice() == Choice.FAULT
                        || (one.choice().isTime && one.value() >= Stalls.SHORTEST_NANOS))
            .toList();
    List<Decision> start = !large.isEmpty() && flips(large) ? large : all;
    if (start.size() == all.size() && !flips(all)) {
      return Optional.empty();
    }
    return Optional.of(atTheEdge(fewest(start)));
  }

  /** Drops ever smaller stretches for as long as the outcome stays flipped. */
  private List<Decision> fewest(List<Decision> start) {
    List<Decision> kept = start;
    for (int stretch = Math.ceilDiv(kept.size(), 2);
        kept.size() > 1;
        stretch = Math.ceilDiv(stretch, 2)) {
      for (int from = 0; from < kept.size() && kept.size() > 1 && runs < MAX_RUNS_TO_DROP; ) {
        List<Decision> rest = new ArrayList<>(kept);
        rest.subList(from, Math.min(rest.size(), from + stretch)).clear();
        if (!rest.isEmpty() && flips(rest)) {
          kept = rest;
        } else {
          from += stretch;
        }
      }
      if (stretch == 1) {
        break;
      }
    }
    return kept;
  }

  private Race atTheEdge(List<Decision> needed) {
    // The longest delay has the most room in which to find an edge.
    Decision edge =
        needed.stream()
            .max(
                Comparator.comparingLong(
                    one -> one.choice().isTime ? Math.abs(one.value() - one.usual()) : 0))
            .orElseThrow();
    long flipped = edge.value();
    long unflipped = edge.usual();
    while (edge.choice().isTime && Math.abs(flipped - unflipped) > RESOLUTION_NANOS) {
      long middle = (flipped + unflipped) / 2;
      if (flips(with(needed, edge, middle))) {
        flipped = middle;
      } else {
        unflipped = middle;
      }
    }
    Trial one = runner.run(Plan.of(seed, with(needed, edge, flipped)), Journal.Detail.ALL);
    Trial other = runner.run(Plan.of(seed, with(needed, edge, unflipped)), Journal.Detail.ALL);
    List<Decision> causes = one.journal().decisions;
    return isUsuallyBad ? new Race(one, other, causes, true) : new Race(other, one, causes, false);
  }

  private static List<Decision> with(List<Decision> decisions, Decision changed, long value) {
    return decisions.stream()
        .map(one -> one.key() == changed.key() ? one.withValue(value) : one)
        .toList();
  }

  private boolean flips(List<Decision> decisions) {
    return isBad(decisions) != isUsuallyBad;
  }

  private boolean isBad(List<Decision> decisions) {
    runs++;
    return runner.run(Plan.of(seed, decisions), Journal.Detail.ORDER).isBad();
  }
}
