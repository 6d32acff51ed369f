package dev.gyre.node;

import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;

/**
 * What a method that waits for JavaScript throws when its time is up. Its cause is the {@link
 * TimeoutException} with which a future would have failed.
 */
public final class CallTimeoutException extends CompletionException {
  private static final long serialVersionUID = 1;

  CallTimeoutException(TimeoutException cause) {
    super(cause.getMessage(), cause);
  }
}
