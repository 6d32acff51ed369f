package dev.gyre.loop.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;

/**
 * One of a loop's pools. Its name is its identity.
 *
 * @param size how many jobs may run at once
 * @param maxQueued how many more may wait
 */
public record PoolSpec(String name, int size, int maxQueued, boolean isVirtual) {
  /** The pool of files, look-ups and a guest's built-ins, which is libuv's. */
  public static final String SHARED_NAME = "system";

  private static final int DEFAULT_MAX_QUEUED = 1 << 20;

  public static PoolSpec ofDefaults(String name, int size) {
    return new PoolSpec(name, size, DEFAULT_MAX_QUEUED, false);
  }

  public boolean isFullWith(int unfinishedJobs) {
    return unfinishedJobs - size >= maxQueued;
  }

  /** Why a job was not taken, or not run. */
  public SystemException refusal(ErrorCode code) {
    SystemException refusal = new SystemException(code, "queue_work");
    return name.equals(SHARED_NAME) ? refusal : refusal.withPath(name);
  }
}
