package dev.gyre.sim.search;

import dev.gyre.loop.observe.Site;
import dev.gyre.sim.choice.Decision;
import dev.gyre.sim.choice.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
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
    return firstSwap(Step::sharesCodeWith)
        .or(() -> Optional.of(new Pair(Party.of(inBad.getFirst()), Party.of(inGood.getFirst()))));
  }

  /**
   * The pair may matter only for the jobs that it starts. And where it is one line twice, such as a
   * server's handler, it may only pass its order on to other callbacks.
   */
  public Optional<Pair> consequence() {
    return pair()
        .flatMap(
            pair -> {
              Site line = pair.first().site();
              boolean isOneLine = Objects.equals(line, pair.second().site());
              return firstSwap(
                      (one, other) ->
                          one.sharesCodeWith(other)
                              && ((one.isJob && other.isJob)
                                  || (isOneLine
                                      && !Objects.equals(line, one.site())
                                      && !Objects.equals(line, other.site()))))
                  .filter(swap -> !swap.equals(pair));
            });
  }

  /** Of steps that use one file, or that {@code matter} to each other otherwise. */
  private Optional<Pair> firstSwap(BiPredicate<Step, Step> matter) {
    Map<Step.Likeness, Step> toCome = byLikeness(window(good));
    for (Map.Entry<Step.Likeness, Step> early : byLikeness(window(bad)).entrySet()) {
      // These come before it in the good run, but after it or never in the bad one.
      for (Map.Entry<Step.Likeness, Step> overtaken : toCome.entrySet()) {
        if (overtaken.getKey().equals(early.getKey())) {
          break;
        }
        Step first = early.getValue();
        Step second = overtaken.getValue();
        Optional<Pair> swap = overOneFile(first, second);
        if (swap.isPresent()) {
          return swap;
        } else if (matter.test(first, second)) {
          return Optional.of(new Pair(Party.of(first), Party.of(second)));
        }
      }
      toCome.remove(early.getKey());
    }
    return Optional.empty();
  }

  private List<Step> window(Trial run) {
    return run.journal().steps.stream().skip(partingAt()).limit(WINDOW).toList();
  }

  private static Map<Step.Likeness, Step> byLikeness(List<Step> steps) {
    Map<Step.Likeness, Step> known = new LinkedHashMap<>();
    for (Step step : steps) {
      int repeat = 0;
      while (known.putIfAbsent(step.likeness(repeat), step) != null) {
        repeat++;
      }
    }
    return known;
  }

  private static Optional<Pair> overOneFile(Step first, Step second) {
    for (Step.Touch one : first.touches) {
      for (Step.Touch other : second.touches) {
        if (one.conflictsWith(other)) {
          return Optional.of(new Pair(Party.of(first, one), Party.of(second, other)));
        }
      }
    }
    return Optional.empty();
  }
}
