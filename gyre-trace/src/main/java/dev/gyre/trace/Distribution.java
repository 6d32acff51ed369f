package dev.gyre.trace;

import java.time.Duration;
import org.HdrHistogram.Histogram;

/** Durations that were measured, to within 1%. Immutable. With no values, all are zero. */
public final class Distribution {
  private static final long HIGHEST = Duration.ofHours(1).toNanos();

  private final Histogram nanos;

  Distribution(Histogram live) {
    nanos = live.copy();
  }

  static Histogram newHistogram() {
    return new Histogram(HIGHEST, 2);
  }

  /** A value over an hour counts as an hour. */
  static void record(Histogram histogram, long nanos) {
    histogram.recordValue(Math.clamp(nanos, 0, HIGHEST));
  }

  public long count() {
    return nanos.getTotalCount();
  }

  // Synchronized because a histogram reuses its iterator.
  public synchronized Duration mean() {
    return Duration.ofNanos(Math.round(nanos.getMean()));
  }

  public Duration max() {
    return Duration.ofNanos(nanos.getMaxValue());
  }

  /** The duration that {@code percent}, from 0 to 100, of the values do not exceed. */
  public Duration percentile(double percent) {
    if (!(percent >= 0 && percent <= 100)) {
      throw new IllegalArgumentException("A percentile is from 0 to 100, not " + percent);
    }
    return Duration.ofNanos(nanos.getValueAtPercentile(percent));
  }

  @Override
  public String toString() {
    return "p50 %s, p99 %s, max %s"
        .formatted(Wording.of(percentile(50)), Wording.of(percentile(99)), Wording.of(max()));
  }
}
