package dev.gyre.sim.search;

import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Stalls;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Chooses the seeds of a search. It goes upwards, and passes over those that would stall only what
 * earlier ones have. Every fourth has no stall at all.
 */
public final class Seeds {
  private static final int CANDIDATES = 200;
  private static final int MAX_ORDERS = 1 << 20;

  /** An operation or a kind of them, and how long a stall it had. */
  private record Tried(long what, int magnitude) {}

  private final long longestStall;
  private final Map<Tried, Integer> tried = new HashMap<>();
  private final Set<Long> orders = new HashSet<>();
  private List<Journal.Stallable> operations = List.of();
  private long next;
  private long chosen;

  public Seeds(long first, long longestStallNanos) {
    next = first;
    longestStall = longestStallNanos;
  }

  public long next() {
    long best = next;
    double most = -1;
    boolean wantsStalls = chosen++ % 4 != 0;
    for (long seed = next; seed - next < CANDIDATES && !operations.isEmpty(); seed++) {
      double news = newsIn(seed);
      if (!wantsStalls && news == 0) {
        best = seed;
        break;
      }
      if (wantsStalls && news > most) {
        best = seed;
        most = news;
      }
    }
    next = best + 1;
    return best;
  }

  public void learnFrom(long seed, Journal run) {
    if (orders.size() < MAX_ORDERS) {
      orders.add(run.order());
    }
    operations = run.stallable;
    forEachStall(
        seed,
        (one, kind) -> List.of(one, kind).forEach(stall -> tried.merge(stall, 1, Integer::sum)));
  }

  public int distinctOrders() {
    return orders.size();
  }

  /** What its stalls are worth, if the program does as it did last. Later ones are less sure. */
  private double newsIn(long seed) {
    double[] news = {0, 1};
    forEachStall(
        seed,
        (one, kind) -> {
          news[0] +=
              news[1]
                  * (1.0 / (1 + 4 * tried.getOrDefault(one, 0))
                      + 1.0 / (1 + tried.getOrDefault(kind, 0)));
          news[1] /= 4;
        });
    return news[0];
  }

  private void forEachStall(long seed, BiConsumer<Tried, Tried> action) {
    Stalls stalls = new Stalls(seed, longestStall);
    for (int i = 0; i < operations.size() && !stalls.areOver(); i++) {
      Journal.Stallable operation = operations.get(i);
      long stall = stalls.at(operation.key());
      if (stall > 0) {
        // Classes that are a factor of three apart, counted down from the longest.
        int magnitude = (int) (Math.log((double) longestStall / (double) stall) / Math.log(3));
        action.accept(
            new Tried(operation.key(), magnitude), new Tried(operation.family(), magnitude));
      }
    }
  }
}
