package dev.gyre.loop.observe;

import dev.gyre.loop.backend.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * Work for the thread pool, the same object in every event. Safe from any thread. Its {@code
 * toString} is the call and its path or host, as in {@code open /etc/hosts}.
 */
public interface PoolJob {
  WorkKind kind();

  /** The name of its pool. */
  String pool();

  /** Also the cause of the job's {@link CallbackKind#POOL} callback. */
  @Nullable Cause cause();
}
