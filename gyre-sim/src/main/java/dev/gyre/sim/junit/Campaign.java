package dev.gyre.sim.junit;

import static java.util.Objects.requireNonNull;

import dev.gyre.sim.Simulation;
import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Plan;
import dev.gyre.sim.door.SimulationDoor;
import dev.gyre.sim.search.Narrowing;
import dev.gyre.sim.search.Race;
import dev.gyre.sim.search.Report;
import dev.gyre.sim.search.Seeds;
import dev.gyre.sim.search.Trial;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.opentest4j.TestAbortedException;

/**
 * The runs of one {@link SimulationTest}: seeds until one fails, then those that narrow it down,
 * and last the smallest that fails. Each is an invocation of JUnit's, so that it has its own
 * instance, its own temporary folder and the test's set-up.
 */
final class Campaign {
  private static final int SEEDS_FOR_A_GOOD_RUN = 20;

  private final Simulation.Builder settings;
  private final boolean allSeeds;
  private final Seeds seeds;
  private final Map<Wanted, Trial> trials = new HashMap<>();
  private long left;
  private @Nullable SeededRun last;
  private @Nullable SeededRun failed;
  private OptionalLong goodSeed = OptionalLong.empty();
  private boolean isOver;

  private record Wanted(Plan plan, Journal.Detail detail) {}

  /** Narrowing is one method that asks for runs, so it is begun again after each. */
  private static final class NotYetRun extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Wanted wanted;

    NotYetRun(Wanted wanted) {
      super(null, null, false, false);
      this.wanted = wanted;
    }
  }

  Campaign(Simulation.Builder settings, long count, boolean allSeeds) {
    this.settings = settings;
    this.allSeeds = allSeeds;
    left = count;
    seeds = new Seeds(1, SimulationDoor.longestStallNanos(settings));
  }

  Optional<TestTemplateInvocationContext> next() {
    if (last != null) {
      learnFrom(last);
    }
    last = isOver ? null : failed != null ? narrowing(failed) : left-- > 0 ? searching() : null;
    return Optional.ofNullable(last);
  }

  private void learnFrom(SeededRun run) {
    if (failed != null) {
      trials.put(
          new Wanted(run.plan, run.journal.detail),
          new Trial(run.plan, run.failure() != null, run.journal));
      return;
    }
    seeds.learnFrom(run.plan.seed(), run.journal);
    if (run.failure() == null) {
      goodSeed = OptionalLong.of(run.plan.seed());
    } else if (!allSeeds) {
      failed = run;
    }
  }

  private SeededRun searching() {
    Plan plan = Plan.of(seeds.next());
    return new SeededRun(
        settings,
        plan,
        Journal.Detail.ORDER,
        "seed " + plan,
        (failure, context) -> {
          if (failure != null) {
            if (allSeeds) {
              throw SeededRun.verdict(context, plan, plan, failure, "");
            }
            throw new TestAbortedException(
                "It fails. The last of the runs that follow says why.", failure);
          }
        });
  }

  private SeededRun narrowing(SeededRun bad) {
    Optional<Race> race;
    try {
      race = Narrowing.narrow(bad.plan.seed(), () -> findGoodSeed(bad.plan.seed()), this::known);
    } catch (NotYetRun missing) {
      Wanted wanted = missing.wanted;
      return new SeededRun(
          settings, wanted.plan, wanted.detail, "narrowing " + (trials.size() + 1), (_, _) -> {});
    }
    isOver = true;
    Plan smallest = race.map(found -> found.bad().plan()).orElse(bad.plan);
    String report =
        race.map(Report::of).orElse("No order of its callbacks accounts for that.\n")
            + "\nThe search tried %d distinct orders.\n".formatted(seeds.distinctOrders());
    return new SeededRun(
        settings,
        smallest,
        Journal.Detail.NONE,
        "seed " + bad.plan,
        (failure, context) -> {
          Throwable shown = failure != null ? failure : requireNonNull(bad.failure());
          throw SeededRun.verdict(
              context, bad.plan, failure != null ? smallest : bad.plan, shown, "\n" + report);
        });
  }

  private OptionalLong findGoodSeed(long bad) {
    return goodSeed.isPresent()
        ? goodSeed
        : LongStream.rangeClosed(bad + 1, bad + Math.min(left, SEEDS_FOR_A_GOOD_RUN))
            .filter(seed -> !known(Plan.of(seed), Journal.Detail.NONE).isBad())
            .findFirst();
  }

  private Trial known(Plan plan, Journal.Detail detail) {
    Wanted wanted = new Wanted(plan, detail);
    Trial trial = trials.get(wanted);
    if (trial == null) {
      throw new NotYetRun(wanted);
    }
    return trial;
  }
}
