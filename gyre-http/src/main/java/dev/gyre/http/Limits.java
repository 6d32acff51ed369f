package dev.gyre.http;

import java.time.Duration;

/** Checks the limits that users set. */
final class Limits {
  /** As Node's. */
  static final int HEAD_SIZE = 16 * 1024;

  /** The longest delay of a timeout: 24 days. */
  private static final Duration LONGEST = Duration.ofMillis(Integer.MAX_VALUE);

  private Limits() {}

  static int size(String what, int size, int least) {
    if (size < least) {
      throw new IllegalArgumentException(what + " must be at least " + least + ", not " + size);
    }
    return size;
  }

  static int headSize(int bytes) {
    return size("The limit on headers", bytes, 64);
  }

  static Duration time(Duration timeout) {
    if (!timeout.isPositive()) {
      throw new IllegalArgumentException("A timeout must be positive, not " + timeout);
    }
    return timeout.compareTo(LONGEST) > 0 ? LONGEST : timeout;
  }
}
