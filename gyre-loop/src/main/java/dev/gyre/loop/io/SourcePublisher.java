package dev.gyre.loop.io;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Flow;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A source as a publisher. Other threads only set flags and ask the loop to {@link #advance}. */
final class SourcePublisher implements Flow.Publisher<ByteBuffer>, Flow.Subscription {
  private static final Flow.Subscription REFUSED =
      new Flow.Subscription() {
        @Override
        public void request(long count) {}

        @Override
        public void cancel() {}
      };

  private final HandleHost services;
  private final ByteSource source;
  private final Handle alive;
  private final AtomicBoolean taken = new AtomicBoolean();
  private final AtomicBoolean advancePosted = new AtomicBoolean();
  private final AtomicLong demand = new AtomicLong();
  private volatile boolean cancelled;
  private volatile @Nullable Throwable failure;

  // For the loop's thread alone.
  private Flow.@Nullable Subscriber<? super ByteBuffer> subscriber;
  private @Nullable ByteBuffer ahead;
  private boolean reading;
  private boolean exhausted;

  SourcePublisher(EventLoop loop, ByteSource source) {
    this.services = LoopDoor.forHandles(loop);
    this.source = requireNonNull(source);
    alive = loop.keepAlive();
    alive.onClose(() -> end(new CancellationException("The event loop was closed")));
  }

  @Override
  public void subscribe(Flow.Subscriber<? super ByteBuffer> candidate) {
    requireNonNull(candidate);
    if (taken.getAndSet(true)) {
      refuse(
          candidate, new IllegalStateException("A stream can be published to only one subscriber"));
    } else if (!services.post(() -> begin(candidate))) {
      refuse(candidate, new RejectedExecutionException("The event loop is closed"));
    }
  }

  private static void refuse(Flow.Subscriber<?> candidate, RuntimeException reason) {
    candidate.onSubscribe(REFUSED);
    candidate.onError(reason);
  }

  @Override
  public void request(long count) {
    if (count <= 0) {
      failure =
          new IllegalArgumentException("Rule 3.9: non-positive subscription request " + count);
    } else {
      demand.accumulateAndGet(count, (had, more) -> had + more < 0 ? Long.MAX_VALUE : had + more);
    }
    postAdvance();
  }

  @Override
  public void cancel() {
    cancelled = true;
    postAdvance();
  }

  private void begin(Flow.Subscriber<? super ByteBuffer> accepted) {
    subscriber = accepted;
    signal(() -> accepted.onSubscribe(this));
  }

  /**
   * Each buffer takes its own turn of the loop, so that a source that is always ready starves
   * nothing.
   */
  private void advance() {
    advancePosted.set(false);
    Flow.Subscriber<? super ByteBuffer> to = subscriber;
    ByteBuffer data = ahead;
    if (to == null) {
      return;
    }
    if (cancelled || failure != null || exhausted) {
      end(failure);
    } else if (data != null && demand.get() > 0) {
      demand.decrementAndGet();
      ahead = null;
      signal(() -> to.onNext(data));
    } else if (data == null && !reading) {
      readAhead();
    }
  }

  private void readAhead() {
    reading = true;
    try {
      source.read().then(data -> arrived(data, null), reason -> arrived(null, reason));
    } catch (RuntimeException thrown) {
      arrived(null, thrown);
    }
  }

  private boolean arrived(@Nullable ByteBuffer data, @Nullable Throwable reason) {
    reading = false;
    ahead = data;
    exhausted = data == null;
    if (reason != null) {
      failure = reason;
    }
    return postAdvance();
  }

  /** Rule 2.13: a subscriber that throws has cancelled. The loop reports what it threw. */
  private void signal(Runnable call) {
    boolean returned = false;
    try {
      call.run();
      returned = true;
    } finally {
      if (!returned) {
        cancelled = true;
      }
      postAdvance();
    }
  }

  private void end(@Nullable Throwable reason) {
    Flow.Subscriber<? super ByteBuffer> to = subscriber;
    subscriber = null;
    ahead = null;
    alive.close();
    if (to == null) {
      return;
    }
    if (cancelled || reason != null) {
      source.close();
    }
    if (!cancelled && reason != null) {
      to.onError(reason);
    } else if (!cancelled) {
      to.onComplete();
    }
  }

  private boolean postAdvance() {
    return advancePosted.getAndSet(true) || services.post(this::advance);
  }
}
