package dev.gyre.cli.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.observe.Site;
import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.door.SimulationDoor;
import dev.gyre.sim.search.Narrowing;
import dev.gyre.sim.search.Race;
import dev.gyre.sim.search.Report;
import dev.gyre.sim.search.Seeds;
import dev.gyre.sim.search.Trial;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program under many seeds in one JVM, lists how they end, and names the race if they
 * differ.
 */
public final class Exploration {
  private static final int PROGRESS_REPORTS = 10;

  /** So many outcomes that fail, and so many that only print something else. */
  private static final int MAX_EXPLAINED = 2;

  private final Program program;
  private final List<String> replayWords;
  private final @Nullable Path page;
  private final Outcomes outcomes;
  private final PrintStream out;
  private final Set<List<@Nullable Site>> reported = new HashSet<>();

  /**
   * {@code replayWords} are the command's, without those of the search. {@code page} is where to
   * show the two runs of a race side by side.
   */
  public Exploration(Program program, List<String> replayWords, @Nullable Path page) {
    this.program = program;
    this.replayWords = replayWords;
    this.page = page;
    outcomes = new Outcomes(program);
    out = new PrintStream(program.launch().stdout(), true, UTF_8);
  }

  /** Returns 0 if every seed gave the same, successful outcome. */
  public int run() {
    Settings settings = program.settings();
    settings.builder.restoreFiles();
    Seeds seeds =
        new Seeds(
            settings.plan == null ? 1 : settings.plan.seed(),
            SimulationDoor.longestStallNanos(settings.builder));
    int between = Math.ceilDiv(settings.seeds, PROGRESS_REPORTS);
    for (int done = 1; done <= settings.seeds; done++) {
      long seed = seeds.next();
      Journal journal = new Journal(Journal.Detail.ORDER);
      outcomes.count(seed, journal);
      seeds.learnFrom(seed, journal);
      if (done % between == 0 || done == settings.seeds) {
        System.err.printf(
            "gyre: %d of %d seeds, %s%n",
            done, settings.seeds, plural(outcomes.sorted().size(), "outcome"));
      }
    }
    List<Outcomes.Kind> kinds = outcomes.sorted();
    list(kinds, seeds);
    if (kinds.size() > 1) {
      explain(kinds);
    } else if (page != null) {
      System.err.println("gyre: no race was found, so " + page + " was not written");
    }
    return kinds.size() == 1 && !kinds.getFirst().fails() ? 0 : 1;
  }

  private void list(List<Outcomes.Kind> kinds, Seeds seeds) {
    out.printf(
        "%s in %s, which gave %s%n",
        plural(kinds.size(), "outcome"),
        plural(program.settings().seeds, "seed"),
        plural(seeds.distinctOrders(), "distinct order"));
    for (Outcomes.Kind kind : kinds) {
      out.printf(
          "%n%s, exit code %d, as with --simulate=%d%n",
          plural(kind.count, "time"), kind.example.exitCode(), kind.firstSeed);
      kind.example.stdout().shown().lines().forEach(line -> out.println("  | " + line));
      kind.example.stderr().shown().lines().forEach(line -> out.println("  ! " + line));
    }
    if (outcomes.unlisted() > 0) {
      out.printf(
          "%nOnly the first %d are listed. %s gave others. To go by the exit code alone, use --judge=exit-code.%n",
          Outcomes.MAX_KINDS, plural(outcomes.unlisted(), "seed"));
    }
  }

  /** The most common of the outcomes that succeed is taken for the right one. */
  private void explain(List<Outcomes.Kind> kinds) {
    Outcomes.Kind good = Collections.min(kinds, Comparator.comparing(Outcomes.Kind::fails));
    List<Outcomes.Kind> wrong = new ArrayList<>();
    for (boolean fails : List.of(true, false)) {
      kinds.stream()
          .filter(kind -> kind.fails() == fails && !kind.equals(good))
          .limit(MAX_EXPLAINED)
          .forEach(wrong::add);
    }
    for (Outcomes.Kind bad : wrong) {
      System.err.println("gyre: narrowing down the outcome of --simulate=" + bad.firstSeed);
      Narrowing.narrow(
              bad.firstSeed,
              () -> OptionalLong.of(good.firstSeed),
              (plan, detail) -> {
                Journal journal = new Journal(detail);
                return new Trial(plan, outcomes.endsLike(bad, plan, journal), journal);
              })
          .ifPresentOrElse(
              race -> report(race, bad.firstSeed),
              () ->
                  out.printf(
                      "%nNo order of callbacks accounts for the outcome of --simulate=%d. It may depend on random numbers.%n",
                      bad.firstSeed));
    }
  }

  private void report(Race race, long seed) {
    boolean isFirst = reported.isEmpty();
    if (!reported.add(
        race.pair()
            .map(pair -> Arrays.asList(pair.first().site(), pair.second().site()))
            .orElse(List.of()))) {
      return;
    }
    out.printf("%nWhy some runs end as --simulate=%d does%n%n%s", seed, Report.of(race));
    out.printf("%nReplay the smallest such run with:%n  %s%n", replay(race.bad()));
    if (page != null && isFirst) {
      SideBySide.write(page, race, replay(race.good()), replay(race.bad()));
      out.printf("%n%s shows the two runs side by side.%n", page);
    }
  }

  private String replay(Trial run) {
    return Stream.concat(
            Stream.of(Report.brief(program.launch().execPath()), "--simulate=" + run.plan()),
            replayWords.stream())
        .map(
            word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }

  private static String plural(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
