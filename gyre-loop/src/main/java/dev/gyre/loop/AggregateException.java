package dev.gyre.loop;

import java.util.List;

/** Every promise given to {@link Promise#any} was rejected. */
public final class AggregateException extends RuntimeException {
  private static final long serialVersionUID = 1;

  AggregateException(List<Throwable> reasons) {
    super("All " + reasons.size() + " promises were rejected");
    reasons.forEach(this::addSuppressed);
  }

  /** The reasons, in the order of the promises. They are also the suppressed exceptions. */
  public List<Throwable> reasons() {
    return List.of(getSuppressed());
  }
}
