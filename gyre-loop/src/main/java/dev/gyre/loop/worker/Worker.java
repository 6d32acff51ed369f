package dev.gyre.loop.worker;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A loop on a thread of its own, joined to this one by a pair of ports. It ends when nothing keeps
 * its loop alive. Closing the worker, or this loop, stops it at the end of its current iteration.
 *
 * {@snippet :
 * Worker<Integer, Long> squares =
 *     Worker.start(loop, parent -> parent.onMessage(n -> parent.trySend((long) n * n)));
 * squares.port().onMessage(System.out::println).trySend(12);
 * }
 *
 * @param <I> what the worker receives
 * @param <O> what the worker sends
 */
public final class Worker<I, O> extends Handle {
  private static final int DEFAULT_CAPACITY = 1024;

  private final HandleHost services;
  private final MessagePort<O, I> port;
  private final Deferred<@Nullable Void> exit;
  private final LoopThread thread;
  private final Runnable joinOnLoopClose;

  private Worker(EventLoop loop, EventLoop own, MessagePort<O, I> port) {
    super(LoopDoor.key(loop));
    this.services = LoopDoor.forHandles(loop);
    this.port = port;
    exit = new Deferred<>(loop);
    thread = new LoopThread(own, "gyre-worker", this::reportExit);
    joinOnLoopClose = thread::joinBriefly;
  }

  /**
   * Runs {@code body} as the first callback of a new loop, which is its port's {@link Handle#loop}.
   * Each direction holds 1,024 messages.
   */
  public static <I, O> Worker<I, O> start(EventLoop loop, Consumer<MessagePort<I, O>> body) {
    return start(loop, EventLoop.builder().backend(loop.backend()), DEFAULT_CAPACITY, body);
  }

  /**
   * As {@link #start(EventLoop, Consumer)}, with the new loop's settings and the ports' capacity.
   */
  public static <I, O> Worker<I, O> start(
      EventLoop loop, EventLoop.Builder settings, int capacity, Consumer<MessagePort<I, O>> body) {
    requireNonNull(body);
    LoopDoor.forHandles(loop).backend().requireReal("worker threads");
    if (capacity < 1) {
      throw new IllegalArgumentException("A port's capacity must be positive, not " + capacity);
    }
    EventLoop own = settings.build();
    try {
      MessagePort<O, I> port = new MessagePort<>(loop, own, capacity);
      own.nextTick(() -> body.accept(port.peer()));
      return new Worker<>(loop, own, port).begin();
    } catch (RuntimeException failure) {
      own.close();
      throw failure;
    }
  }

  /** This loop's end of the channel. Closing it lets a worker that only waits for messages end. */
  public MessagePort<O, I> port() {
    return port;
  }

  /** Settles when the thread has ended: rejected, if that was by an uncaught exception. */
  public Promise<@Nullable Void> exited() {
    return exit.promise();
  }

  @Override
  public Worker<I, O> ref() {
    super.ref();
    return this;
  }

  @Override
  public Worker<I, O> unref() {
    super.unref();
    return this;
  }

  @Override
  protected void release() {
    // The loop goes on until the exit has been reported.
    if (exit.promise().isPending()) {
      services.requestStarted();
      thread.stop();
    }
  }

  private Worker<I, O> begin() {
    thread.start();
    services.atClose(joinOnLoopClose);
    setActive(true);
    return this;
  }

  private void reportExit(@Nullable Throwable failure) {
    if (!services.post(() -> finish(failure)) && failure != null) {
      Thread self = Thread.currentThread();
      self.getUncaughtExceptionHandler().uncaughtException(self, failure);
    }
  }

  private void finish(@Nullable Throwable failure) {
    services.notAtClose(joinOnLoopClose);
    if (isClosed()) {
      services.requestFinished();
    }
    if (failure == null) {
      exit.resolve(null);
    } else {
      exit.reject(failure);
    }
    close();
  }
}
