package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.SequencedSet;

/**
 * Limits how many async functions or promise chains are inside a section at once. With one permit
 * it is a lock, which unlike {@code synchronized} may be held across an await. It is not reentrant,
 * and belongs to its loop's thread.
 *
 * {@snippet :
 * var lock = new AsyncSemaphore(loop, 1);
 * try (var _ = lock.acquire().await()) {
 *   save(load().await() + 1).await();
 * }
 * }
 */
public final class AsyncSemaphore {
  private static final int DEFAULT_MAX_WAITING = 1 << 20;

  private final EventLoop loop;
  private final int maxWaiting;
  private final SequencedSet<Promise<Permit>> waiting = new LinkedHashSet<>();
  private int available;

  /** Up to 1,048,576 callers may wait for a permit. */
  public AsyncSemaphore(EventLoop loop, int permits) {
    this(loop, permits, DEFAULT_MAX_WAITING);
  }

  public AsyncSemaphore(EventLoop loop, int permits, int maxWaiting) {
    if (permits < 1 || maxWaiting < 0) {
      throw new IllegalArgumentException(
          "A semaphore needs 1 or more permits and 0 or more waiters, not %d and %d"
              .formatted(permits, maxWaiting));
    }
    this.loop = requireNonNull(loop);
    this.maxWaiting = maxWaiting;
    available = permits;
  }

  /**
   * Gives a permit, in the order of asking. Cancelling the promise, as its {@linkplain
   * Promise#timeout timeout} does, gives up the place. With too many waiting it is rejected with
   * {@link ErrorCode#EAGAIN}.
   */
  public Promise<Permit> acquire() {
    Promise<Permit> granted = new Promise<>(loop);
    if (available > 0) {
      available--;
      granted.fulfil(new Permit());
    } else if (waiting.size() == maxWaiting) {
      granted.reject(new SystemException(ErrorCode.EAGAIN, "acquire"));
    } else {
      waiting.add(granted);
      granted.cancelBy(() -> waiting.remove(granted));
    }
    return granted;
  }

  public int availablePermits() {
    loop.core.turn.check();
    return available;
  }

  /** The right to be inside. Closing it gives it back; closing it again does nothing. */
  public final class Permit implements AutoCloseable {
    private boolean returned;

    private Permit() {}

    @Override
    public void close() {
      loop.core.turn.check();
      if (returned) {
        return;
      }
      returned = true;
      if (waiting.isEmpty()) {
        available++;
      } else {
        waiting.removeFirst().fulfil(new Permit());
      }
    }
  }
}
