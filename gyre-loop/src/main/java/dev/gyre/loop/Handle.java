package dev.gyre.loop;

import dev.gyre.loop.backend.Channel;
import dev.gyre.loop.fs.FileWatcher;
import dev.gyre.loop.internal.Listeners;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.UdpSocket;
import dev.gyre.loop.net.UnixServer;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.SignalHandle;
import dev.gyre.loop.worker.MessagePort;
import dev.gyre.loop.worker.ProcessGroup;
import dev.gyre.loop.worker.Worker;
import org.jspecify.annotations.Nullable;

/**
 * Something long-lived on a loop, such as a socket or a timer. A handle keeps the loop alive while
 * it is both {@linkplain #isActive active} and {@linkplain #hasRef referenced}, and holds its
 * resources until it is closed.
 */
public abstract sealed class Handle implements AutoCloseable
    permits KeepAlive,
        PhaseHandle,
        Timer,
        StreamHandle,
        TcpServer,
        UnixServer,
        UdpSocket,
        FileWatcher,
        ChildProcess,
        SignalHandle,
        MessagePort,
        Worker,
        ProcessGroup {
  private enum State {
    OPEN,
    CLOSING,
    CLOSED
  }

  @Nullable Handle older;
  @Nullable Handle newer;

  /** Its creation, and what it does I/O on; both only if an observer was interested. */
  final @Nullable Cause cause;

  @Nullable Channel channel;

  private final EventLoop loop;
  private State state = State.OPEN;
  private boolean active;
  private boolean referenced = true;
  private @Nullable Runnable closeListeners;

  @SuppressWarnings("this-escape") // Only linked into a list that the same thread reads later.
  protected Handle(EventLoop loop) {
    loop.turn.checkAccepting();
    this.loop = loop;
    cause = loop.observation.cause(CallbackKind.IO);
    loop.liveness.opened(this);
  }

  public final EventLoop loop() {
    return loop;
  }

  /** Lets the handle keep the loop alive again. Handles start referenced. */
  public final void ref() {
    checkThread();
    update(active, true);
  }

  /** Lets the loop end even though this handle is active. */
  public final void unref() {
    checkThread();
    update(active, false);
  }

  public final boolean hasRef() {
    return referenced;
  }

  /**
   * Whether the handle waits for an event: a started timer, a listening server, a reading socket.
   */
  public final boolean isActive() {
    return active;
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
      closeListeners = Listeners.add(closeListeners, loop.locals.bind(listener));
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
    loop.liveness.closed(this);
    loop.observation.closed(this);
    try {
      release();
    } finally {
      update(false, referenced);
      loop.phases.closing.add(loop.observation.caused(CallbackKind.CLOSE, this::finishClose));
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
    update(active && !isClosed(), referenced);
  }

  protected final void checkThread() {
    loop.turn.check();
  }

  protected final void checkOpen() {
    checkThread();
    if (isClosed()) {
      throw new IllegalStateException("This " + getClass().getSimpleName() + " is closed");
    }
  }

  private void update(boolean active, boolean referenced) {
    boolean held = this.active && this.referenced;
    this.active = active;
    this.referenced = referenced;
    if (held != (active && referenced)) {
      loop.liveness.adjust(held ? -1 : 1);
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
