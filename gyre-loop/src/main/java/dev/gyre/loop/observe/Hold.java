package dev.gyre.loop.observe;

import org.jspecify.annotations.Nullable;

/**
 * One thing that keeps a loop alive.
 *
 * @param subject a handle, timeout, immediate or {@link PoolJob}; or text, for a write or the like
 *     that is in flight. Its {@code toString} gives the particulars, on the loop's thread.
 * @param repeats whether it is an interval or a repeating timer
 */
public record Hold(Object subject, boolean repeats, @Nullable Cause cause) {}
