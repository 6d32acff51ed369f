package dev.gyre.loop.backend;

import dev.gyre.loop.SystemException;
import org.jspecify.annotations.Nullable;

/**
 * Something asked of a back end, with room for its outcome. Reused, so that it costs no garbage.
 */
public abstract sealed class Operation permits Work, ChannelOperation {
  /** What the loop runs when the operation has completed. */
  public final Runnable completion;

  /** Why it failed, or null. */
  public @Nullable SystemException error;

  Operation(Runnable completion) {
    this.completion = completion;
  }
}
