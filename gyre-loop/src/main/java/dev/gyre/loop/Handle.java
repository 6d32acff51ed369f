package dev.gyre.loop;

import dev.gyre.loop.core.Registration;
import dev.gyre.loop.spi.Listeners;
import org.jspecify.annotations.Nullable;

/**
 * Something long-lived on a loop, such as a socket or a timer. A handle keeps the loop alive while
 * it is both {@linkplain #isActive active} and {@linkplain #hasRef referenced}, and holds its
 * resources until it is closed.
 */
public abstract class Handle implements AutoCloseable {
  private enum State {
    OPEN,
    CLOSING,
    CLOSED
  }

  final Registration registration;

  private final EventLoop loop;
  private State state = State.OPEN;
  private @Nullable Runnable closeListeners;

  @SuppressWarnings("this-escape") // Only linked into a list that the same thread reads later.
  Handle(EventLoop loop) {
    this.loop = loop;
    registration = new Registration(loop.core, this);
  }

  /** For Gyre's own kinds of handle. */
  protected Handle(EventLoop.Key key) {
    this(key.loop());
    if (key.channel != null) {
      registration.attach(key.channel);
    }
  }

  public final EventLoop loop() {
    return loop;
  }

  /** Lets the handle keep the loop alive again. Handles start referenced. */
  public Handle ref() {
    checkThread();
    registration.update(isActive(), true);
    return this;
  }

  /** Lets the loop end even though this handle is active. */
  public Handle unref() {
    checkThread();
    registration.update(isActive(), false);
    return this;
  }

  public final boolean hasRef() {
    return registration.hasRef();
  }

  /**
   * Whether the handle waits for an event: a started timer, a listening server, a reading socket.
   */
  public final boolean isActive() {
    return registration.isActive();
  }

  /** Whether {@link #close} has been called. */
  public final boolean isClosed() {
    return state != State.OPEN;
  }

  /** Adds a listener that runs once, in the close phase; or as a tick if that has passed. */
  public final void onClose(Runnable listener) {
    checkThread();
    if (state == State.CLOSED) {
      loop.nextTick(listener);
    } else {
      closeListeners = Listeners.add(closeListeners, loop.core.locals.bind(listener));
    }
  }

  /** Stops the handle and frees its resources now. Closing twice does nothing. */
  @Override
  public final void close() {
    checkThread();
    if (isClosed()) {
      return;
    }
    state = State.CLOSING;
    registration.withdraw();
    try {
      release();
    } finally {
      setActive(false);
      loop.core.forHandles.inClosePhase(this::finishClose);
    }
  }

  /** The kind of handle and its particulars, for people to read. */
  @Override
  public String toString() {
    return getClass().getSimpleName();
  }

  /**
   * Frees what the handle holds. Runs no callback, though it may queue some for the close phase.
   */
  protected abstract void release();

  protected final void setActive(boolean active) {
    registration.update(active && !isClosed(), hasRef());
  }

  protected final void checkThread() {
    loop.core.turn.check();
  }

  protected final void checkOpen() {
    checkThread();
    if (isClosed()) {
      throw new IllegalStateException("This " + getClass().getSimpleName() + " is closed");
    }
  }

  private void finishClose() {
    state = State.CLOSED;
    Runnable listeners = closeListeners;
    closeListeners = null;
    if (listeners != null) {
      listeners.run();
    }
  }
}
