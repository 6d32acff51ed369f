package dev.gyre.loop;

import java.util.List;

/** Every promise given to {@link Promise#any} was rejected. */
public final class AggregateException extends RuntimeException {
  private static final long serialVersionUID = 1;

  // Not getSuppressed(), which also gains the places where this is awaited.
  private final Throwable[] reasons;

  AggregateException(List<Throwable> reasons) {
    super("All " + reasons.size() + " promises were rejected");
    this.reasons = reasons.toArray(Throwable[]::new);
    reasons.forEach(this::addSuppressed);
  }

  /** The reasons, in the order of the promises. They are also the suppressed exceptions. */
  public List<Throwable> reasons() {
    return List.of(reasons);
  }
}
