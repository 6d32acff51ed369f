package dev.gyre.sim;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.sim.choice.Span;
import java.time.Duration;

/** Checks the numbers that users give. */
final class Arguments {
  private Arguments() {}

  static long nanos(Duration duration, String what) {
    long nanos = NANOSECONDS.convert(duration);
    if (nanos < 0 || nanos > Duration.ofDays(36_500).toNanos()) {
      throw new IllegalArgumentException(what + " must be from 0 to 100 years, not " + duration);
    }
    return nanos;
  }

  static Span span(Duration least, Duration most, String what) {
    if (least.compareTo(most) > 0) {
      throw new IllegalArgumentException("The least " + what + ", " + least + ", exceeds " + most);
    }
    return Span.exactly(nanos(least, "The " + what), nanos(most, "The " + what));
  }

  static double probability(double value) {
    if (!(value >= 0 && value <= 1)) {
      throw new IllegalArgumentException("A probability is from 0 to 1, not " + value);
    }
    return value;
  }
}
