package dev.gyre.trace;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Findings, with those of the same kind and line merged. Bounded, and safe from any thread. */
final class Ledger {
  private static final int MAX_KEPT = 100;

  private static final Comparator<Finding> WORST_FIRST =
      Comparator.comparing(Finding::duration).thenComparingLong(Finding::count).reversed();

  private final Map<String, Finding> kept = new LinkedHashMap<>();
  private long dropped;

  synchronized void add(Finding finding) {
    kept.merge(
        finding.identity(),
        finding,
        (old, again) -> lasting(old, again.duration(), old.count() + 1));
    if (kept.size() > MAX_KEPT) {
      kept.remove(Collections.max(kept.values(), WORST_FIRST).identity());
      dropped++;
    }
  }

  /** Counts the latest occurrence of {@code earlier} as one of {@code finding}. */
  synchronized void revise(Finding earlier, Finding finding) {
    kept.computeIfPresent(
        earlier.identity(),
        (_, old) -> old.count() == 1 ? null : old.with(old.duration(), old.count() - 1));
    add(finding);
  }

  synchronized void stillLasting(Finding finding, Duration duration) {
    kept.computeIfPresent(finding.identity(), (_, old) -> lasting(old, duration, old.count()));
  }

  synchronized List<Finding> worstFirst() {
    return kept.values().stream().sorted(WORST_FIRST).toList();
  }

  /** How many of the mildest made way for worse ones. */
  synchronized long dropped() {
    return dropped;
  }

  private static Finding lasting(Finding finding, Duration duration, long count) {
    return finding.with(Collections.max(List.of(finding.duration(), duration)), count);
  }
}
