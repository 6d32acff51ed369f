package dev.gyre.loop.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A descriptor or the like that any thread may use or close. It is released only once no call uses
 * it, and later calls fail with EBADF, so none can reach the next file to get its number.
 */
public final class Guarded<R> {
  private final R resource;
  private final Consumer<Guarded<R>> release;

  // Guarded by this.
  private int users;
  private boolean closed;

  public Guarded(R resource, Consumer<Guarded<R>> release) {
    this.resource = resource;
    this.release = release;
  }

  public <T extends @Nullable Object> T call(String syscall, Function<R, T> call) {
    enter(syscall);
    try {
      return call.apply(resource);
    } finally {
      leave();
    }
  }

  public void run(String syscall, Consumer<R> action) {
    enter(syscall);
    try {
      action.accept(resource);
    } finally {
      leave();
    }
  }

  /** Never waits: the last running call releases the resource. Closing again does nothing. */
  public void close() {
    synchronized (this) {
      boolean releasedElsewhere = closed || users > 0;
      closed = true;
      if (releasedElsewhere) {
        return;
      }
    }
    release.accept(this);
  }

  private synchronized void enter(String syscall) {
    if (closed) {
      throw new SystemException(ErrorCode.EBADF, syscall);
    }
    users++;
  }

  private void leave() {
    synchronized (this) {
      if (--users > 0 || !closed) {
        return;
      }
    }
    release.accept(this);
  }
}
