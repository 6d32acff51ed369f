package dev.gyre.cli.simulation;

import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts the runs of a search by how they have ended. */
final class Outcomes {
  /** Output that cannot be compared has as many outcomes as seeds. */
  static final int MAX_KINDS = 100;

  /** Runs that have ended alike. */
  static final class Kind {
    final Outcome example;
    final long firstSeed;
    int count;

    private final Wording wording;

    private Kind(Outcome example, Wording wording, long firstSeed) {
      this.example = example;
      this.wording = wording;
      this.firstSeed = firstSeed;
    }

    boolean fails() {
      return example.exitCode() != 0;
    }
  }

  private final Program program;
  private final List<Kind> kinds = new ArrayList<>();
  private int unlisted;

  Outcomes(Program program) {
    this.program = program;
  }

  void count(long seed, Journal journal) {
    Plan plan = Plan.of(seed);
    Outcome outcome = program.run(plan, journal, false);
    Wording wording = outcome.wording();
    Kind kind = kindOf(plan, journal, outcome, wording);
    if (kind == null && kinds.size() < MAX_KINDS) {
      kind = new Kind(outcome, wording, seed);
      kinds.add(kind);
    }
    if (kind == null) {
      unlisted++;
    } else {
      kind.count++;
    }
  }

  /** Any failure counts as like another, since what a failure prints varies. */
  boolean endsLike(Kind kind, Plan plan, Journal journal) {
    Outcome outcome = program.run(plan, journal, false);
    return (kind.fails() && kinds.stream().anyMatch(other -> !other.fails()))
        ? outcome.exitCode() != 0
        : kind.equals(kindOf(plan, journal, outcome, outcome.wording()));
  }

  /** Those that fail come first, and then the more common. */
  List<Kind> sorted() {
    return kinds.stream()
        .sorted(
            Comparator.comparing((Kind kind) -> !kind.fails()).thenComparing(kind -> -kind.count))
        .toList();
  }

  int unlisted() {
    return unlisted;
  }

  private @Nullable Kind kindOf(Plan plan, Journal journal, Outcome outcome, Wording wording) {
    List<Kind> sameCode =
        kinds.stream().filter(kind -> kind.example.exitCode() == outcome.exitCode()).toList();
    Kind known = firstLike(sameCode, wording);
    if (known != null || sameCode.isEmpty()) {
      return known;
    }
    Journal twinJournal = new Journal(Journal.Detail.ORDER);
    Outcome twin = program.run(plan, twinJournal, true);
    if (twinJournal.order() == journal.order() && twin.exitCode() == outcome.exitCode()) {
      wording.ignoreWhatDiffersIn(twin.wording());
    }
    return firstLike(sameCode, wording);
  }

  private @Nullable Kind firstLike(List<Kind> candidates, Wording wording) {
    return candidates.stream()
        .filter(kind -> !program.settings().judgesOutput || kind.wording.takesIn(wording))
        .findFirst()
        .orElse(null);
  }
}
