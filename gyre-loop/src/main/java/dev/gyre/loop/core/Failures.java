package dev.gyre.loop.core;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;

/** The exceptions that the loop's parts have in common. */
public final class Failures {
  private Failures() {}

  /**
   * What to throw for {@code thrown} where no checked exception may be. An Error it throws itself.
   */
  public static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException runtime ? runtime : new CompletionException(thrown);
  }

  /** The reason for promises that closing leaves with no way to settle. */
  public static CancellationException loopClosed() {
    return new CancellationException("The event loop was closed");
  }
}
