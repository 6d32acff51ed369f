package dev.gyre.loop.observe;

import org.jspecify.annotations.Nullable;

/**
 * One thing that keeps a loop alive.
 *
 * @param subject the handle or {@link PoolJob}, or else something that stands for it. Its {@code
 *     toString} gives the particulars, on the loop's thread.
 * @param repeats whether it is an interval or a repeating timer
 */
public record Hold(Kind kind, Object subject, boolean repeats, @Nullable Cause cause) {
  /** A transfer is a write or the like that is in flight. */
  public enum Kind {
    POOL_JOB,
    TRANSFER,
    HANDLE,
    TIMEOUT,
    IMMEDIATE,
    ASYNC_FUNCTION
  }
}
