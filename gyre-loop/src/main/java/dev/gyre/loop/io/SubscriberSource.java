package dev.gyre.loop.io;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A subscriber as a source. It requests one buffer for each read, so it holds at most one. */
final class SubscriberSource implements ByteSource, Flow.Subscriber<ByteBuffer> {
  private final EventLoop loop;
  private final HandleHost services;
  private final AtomicBoolean subscribed = new AtomicBoolean();
  private final Runnable closeWithLoop = this::close;

  // For the loop's thread alone.
  private Flow.@Nullable Subscription subscription;
  private @Nullable Deferred<@Nullable ByteBuffer> pending;
  private @Nullable Throwable failure;
  private boolean ended;

  /** Requested for a read, and kept for the next if that was cancelled. */
  private boolean requested;

  private @Nullable ByteBuffer unclaimed;

  SubscriberSource(EventLoop loop) {
    this.loop = loop;
    services = LoopDoor.forHandles(loop);
    services.checkThread();
    services.atClose(closeWithLoop);
  }

  @Override
  public Promise<@Nullable ByteBuffer> read() {
    Deferred<@Nullable ByteBuffer> next = new Deferred<>(loop);
    if (pending != null) {
      throw new IllegalStateException("The last read() is still pending");
    }
    pending = next;
    services.requestStarted();
    next.onCancel(
        () -> {
          pending = null;
          services.requestFinished();
        });
    if (ended || unclaimed != null) {
      answer();
    } else {
      requestOne();
    }
    return next.promise();
  }

  @Override
  public void close() {
    services.checkThread();
    if (subscription != null) {
      subscription.cancel();
    }
    end(new SystemException(ErrorCode.ECANCELED, "read"));
  }

  @Override
  public void onSubscribe(Flow.Subscription offered) {
    requireNonNull(offered);
    if (subscribed.getAndSet(true) || !services.post(() -> begin(offered))) {
      offered.cancel();
    }
  }

  @Override
  public void onNext(ByteBuffer data) {
    // A publisher may reuse its buffer once this returns.
    ByteBuffer copy = ByteBuffer.allocate(data.remaining()).put(data.duplicate()).flip();
    services.post(
        () -> {
          requested = false;
          unclaimed = ended ? null : copy;
          answer();
        });
  }

  @Override
  public void onError(Throwable reason) {
    requireNonNull(reason);
    services.post(() -> end(reason));
  }

  @Override
  public void onComplete() {
    services.post(() -> end(null));
  }

  private void begin(Flow.Subscription offered) {
    if (ended) {
      offered.cancel();
      return;
    }
    subscription = offered;
    if (pending != null) {
      requestOne();
    }
  }

  private void requestOne() {
    if (subscription != null && !requested) {
      requested = true;
      subscription.request(1);
    }
  }

  private void end(@Nullable Throwable reason) {
    if (!ended) {
      ended = true;
      failure = reason;
      subscription = null;
      services.notAtClose(closeWithLoop);
      answer();
    }
  }

  private void answer() {
    Deferred<@Nullable ByteBuffer> waiting = pending;
    pending = null;
    if (waiting == null) {
      return;
    }
    services.requestFinished();
    ByteBuffer data = unclaimed;
    unclaimed = null;
    if (data == null && failure != null) {
      waiting.reject(failure);
    } else {
      waiting.resolve(data);
    }
  }
}
