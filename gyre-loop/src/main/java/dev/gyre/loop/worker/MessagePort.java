package dev.gyre.loop.worker;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a bounded channel between two loops. Messages pass by reference and in order, so send
 * what is immutable or what you will not touch again.
 *
 * <p>A port is active while it has a handler and is not paused. When one end closes, the other does
 * too, once it has taken the messages already sent.
 *
 * @param <I> what it receives
 * @param <O> what it sends
 */
public final class MessagePort<I, O> extends Handle {
  private final HandleHost services;
  private final Mailbox<I> incoming;
  private final Mailbox<O> outgoing;
  private final AtomicBoolean woken = new AtomicBoolean();
  private final MessagePort<O, I> peer;
  private @Nullable Consumer<? super I> handler;
  private @Nullable Deferred<@Nullable Void> room;
  private boolean paused;

  /** Makes both ends. The calling thread must still own both loops. */
  @SuppressWarnings("this-escape") // The peer only stores it.
  MessagePort(EventLoop loop, EventLoop peersLoop, int capacity) {
    super(LoopDoor.key(loop));
    this.services = LoopDoor.forHandles(loop);
    this.incoming = new Mailbox<>(capacity);
    this.outgoing = new Mailbox<>(capacity);
    this.peer = new MessagePort<>(peersLoop, this);
  }

  private MessagePort(EventLoop loop, MessagePort<O, I> peer) {
    super(LoopDoor.key(loop));
    this.services = LoopDoor.forHandles(loop);
    this.incoming = peer.outgoing;
    this.outgoing = peer.incoming;
    this.peer = peer;
  }

  /** Sets the one handler of messages, and starts receiving unless paused. */
  public MessagePort<I, O> onMessage(Consumer<? super I> handler) {
    this.handler = services.bind(handler);
    updateReceiving();
    return this;
  }

  /** Stops the handler until {@link #resume}. Once the channel is full, that stops the sender. */
  public void pause() {
    checkThread();
    paused = true;
    updateReceiving();
  }

  public void resume() {
    checkThread();
    paused = false;
    updateReceiving();
  }

  /** Returns false, and does not send, if the channel is full or closed: see {@link #ready}. */
  public boolean trySend(O message) {
    checkThread();
    boolean sent = outgoing.offer(requireNonNull(message));
    if (sent) {
      peer.wake();
    }
    return sent;
  }

  /**
   * Fulfilled when the channel has room, and rejected with EPIPE if it closes first. It keeps the
   * loop alive meanwhile.
   */
  public Promise<@Nullable Void> ready() {
    checkThread();
    Deferred<@Nullable Void> waiting = room;
    if (waiting == null) {
      waiting = new Deferred<>(loop());
      room = waiting;
      services.requestStarted();
      announceRoom();
    }
    return waiting.promise();
  }

  MessagePort<O, I> peer() {
    return peer;
  }

  @Override
  public MessagePort<I, O> ref() {
    super.ref();
    return this;
  }

  @Override
  public MessagePort<I, O> unref() {
    super.unref();
    return this;
  }

  @Override
  protected void release() {
    incoming.close();
    outgoing.close();
    announceRoom();
    peer.wake();
  }

  private void updateReceiving() {
    setActive(handler != null && !paused);
    wake();
  }

  /** Safe from any thread. At most one task is posted at a time, however many messages are sent. */
  private void wake() {
    if (!woken.getAndSet(true)) {
      services.post(this::serve);
    }
  }

  /** Delivers a snapshot, so that a fast sender cannot hold the poll phase. */
  private void serve() {
    woken.set(false);
    int waiting = isActive() ? incoming.size() : 0;
    try {
      for (int left = waiting; left > 0 && isActive(); left--) {
        I message = requireNonNull(incoming.poll());
        Consumer<? super I> to = requireNonNull(handler);
        services.invoke(() -> to.accept(message));
      }
    } finally {
      if (waiting > 0) {
        peer.wake();
        // For what an uncaught exception has left undelivered, if the loop is run again.
        wake();
      }
    }
    announceRoom();
    if (incoming.isFinished()) {
      close();
    }
  }

  private void announceRoom() {
    Deferred<@Nullable Void> waiting = room;
    if (waiting == null || !(outgoing.hasRoom() || outgoing.isClosed())) {
      return;
    }
    room = null;
    services.requestFinished();
    if (outgoing.isClosed()) {
      waiting.reject(new SystemException(ErrorCode.EPIPE, "send"));
    } else {
      waiting.resolve(null);
    }
  }
}
