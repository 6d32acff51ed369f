package dev.gyre.loop;

import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.core.BackendChoice;
import dev.gyre.loop.core.PoolRequest;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A named pool for blocking work, such as queries, with a size and a queue of its own. Slow work in
 * one pool never delays another's, or file work. It belongs to its loop's thread, and ends with the
 * loop.
 *
 * {@snippet :
 * var database = WorkPool.ofThreads(loop, "database", 8, 1000);
 * List<Order> orders = database.queueWork(() -> findOrders(customer)).await();
 * }
 */
public final class WorkPool {
  private final EventLoop loop;
  private final PoolSpec spec;

  private WorkPool(EventLoop loop, PoolSpec spec) {
    loop.core.turn.checkOpen();
    if (spec.name().isBlank() || spec.size() < 1 || spec.maxQueued() < 0) {
      throw new IllegalArgumentException(
          "A pool needs a name, a size of 1 or more and a queue of 0 or more, not '%s', %d and %d"
              .formatted(spec.name(), spec.size(), spec.maxQueued()));
    }
    if (!loop.core.poolNames.add(spec.name())) {
      throw new IllegalArgumentException("The loop already has a pool named " + spec.name());
    }
    this.loop = loop;
    this.spec = spec;
  }

  /**
   * Up to {@code size} platform threads, which start when needed, and {@code maxQueued} more jobs.
   */
  public static WorkPool ofThreads(EventLoop loop, String name, int size, int maxQueued) {
    if (size > BackendChoice.MAX_POOL_SIZE) {
      throw new IllegalArgumentException("A pool takes 1 to 1024 platform threads, not " + size);
    }
    return new WorkPool(loop, new PoolSpec(name, size, maxQueued, false));
  }

  /**
   * As {@link #ofThreads}, with a virtual thread for each job. That suits many long waits at once.
   */
  public static WorkPool ofVirtualThreads(EventLoop loop, String name, int size, int maxQueued) {
    return new WorkPool(loop, new PoolSpec(name, size, maxQueued, true));
  }

  /** What metrics and findings call it. */
  public String name() {
    return spec.name();
  }

  /**
   * Runs {@code work}, which can read {@link LoopLocal}s. If the queue is full, the promise is
   * rejected with {@link ErrorCode#EAGAIN}. {@link Promise#cancel} withdraws work that has not
   * begun.
   */
  public <T extends @Nullable Object> Promise<T> queueWork(Callable<? extends T> work) {
    return submit(loop, spec, work);
  }

  @Override
  public String toString() {
    return "WorkPool[" + name() + "]";
  }

  static <T extends @Nullable Object> Promise<T> submit(
      EventLoop loop, @Nullable PoolSpec pool, Callable<? extends T> work) {
    Promise<T> outcome = new Promise<>(loop);
    PoolRequest<T> request =
        new PoolRequest<>(loop.core, pool, work) {
          @Override
          protected void succeeded(@Nullable T value) {
            outcome.fulfil(value);
          }

          @Override
          protected void failed(Throwable reason) {
            outcome.reject(reason);
          }
        };
    outcome.cancelBy(request::withdraw);
    request.submit();
    return outcome;
  }
}
