package dev.gyre.trace.timeline;

import java.util.HashMap;
import java.util.Map;

/** Lets spans share equal names and sites. It starts afresh when full, and so stays small. */
final class Interner<T> {
  private static final int MAX_KEPT = 4096;

  private final Map<T, T> kept = new HashMap<>();

  T intern(T value) {
    if (kept.size() == MAX_KEPT) {
      kept.clear();
    }
    return kept.computeIfAbsent(value, _ -> value);
  }
}
