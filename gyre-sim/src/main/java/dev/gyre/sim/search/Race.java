package dev.gyre.sim.search;

import dev.gyre.loop.observe.Site;
import dev.gyre.sim.choice.Decision;
import dev.gyre.sim.choice.Step;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Two runs that are alike until two steps change places.
 *
 * @param causes the unusual choices of the bad run, or with {@code isUsuallyBad} of the good one
 */
public record Race(Trial good, Trial bad, List<Decision> causes, boolean isUsuallyBad) {
  /** A timer's deadline is a whole millisecond, so a delay can move a few steps at once. */
  private static final int WINDOW = 60;

  /** A step as the report names it. */
  public record Party(Step step, String what, @Nullable Site site) {
    static Party of(Step step) {
      return new Party(step, step.what, step.site());
    }

    static Party of(Step step, Step.Touch touch) {
      String what =
          step.ranTheProgram() && !step.what.contains(touch.path())
              ? step.what + ", and calls '" + touch.call() + " " + touch.path() + "'"
              : step.what;
      return new Party(step, what, touch.site() != null ? touch.site() : step.site());
    }
  }

  /** In the order that is bad. */
  public record Pair(Party first, Party second) {}

  /** How many steps the runs have in common. */
  public int partingAt() {
    List<Step> one = good.journal().steps;
    List<Step> other = bad.journal().steps;
    int at = 0;
    while (at < Math.min(one.size(), other.size())
        && one.get(at).identity == other.get(at).identity) {
      at++;
    }
    return at;
  }

  /** Empty if the runs have the same order, and differ in something else. */
  public Optional<Pair> pair() {
    List<Step> inGood = window(good);
    List<Step> inBad = window(bad);
    if (inGood.isEmpty() || inBad.isEmpty()) {
      return Optional.empty();
    }
    for (Step early : inBad) {
      // What comes before it in the good run, but after it or never in the bad one.
      for (Step overtaken : inGood.stream().takeWhile(step -> !step.isLike(early)).toList()) {
        if (inBad.stream().takeWhile(step -> !step.equals(early)).noneMatch(overtaken::isLike)) {
          Optional<Pair> telling = ifTelling(early, overtaken);
          if (telling.isPresent()) {
            return telling;
          }
        }
      }
    }
    return Optional.of(new Pair(Party.of(inBad.getFirst()), Party.of(inGood.getFirst())));
  }

  private List<Step> window(Trial run) {
    return run.journal().steps.stream().skip(partingAt()).limit(WINDOW).toList();
  }

  /** Two steps can matter to each other if they use one file, or if both run the program's code. */
  private static Optional<Pair> ifTelling(Step first, Step second) {
    for (Step.Touch one : first.touches) {
      for (Step.Touch other : second.touches) {
        if (one.conflictsWith(other)) {
          return Optional.of(new Pair(Party.of(first, one), Party.of(second, other)));
        }
      }
    }
    return first.ranTheProgram() && second.ranTheProgram()
        ? Optional.of(new Pair(Party.of(first), Party.of(second)))
        : Optional.empty();
  }
}
