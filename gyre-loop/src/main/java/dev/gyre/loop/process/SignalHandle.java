package dev.gyre.loop.process;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.process.wiring.SignalTable;
import dev.gyre.loop.spi.HandleHost;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Listens for a signal to this process. Every handle for it hears it, on whichever loop. When the
 * last one closes, the signal does again what it did before.
 *
 * <p>The handle keeps the loop alive; one that only waits for SIGTERM usually wants {@link #unref}.
 */
public final class SignalHandle extends Handle {
  private final HandleHost services;
  private final Signal signal;
  private final Runnable listener;
  private final Runnable subscriber = this::raised;
  private final AtomicBoolean posted = new AtomicBoolean();

  private SignalHandle(EventLoop loop, Signal signal, Runnable listener) {
    super(LoopDoor.key(loop));
    this.services = LoopDoor.forHandles(loop);
    this.signal = signal;
    this.listener = listener;
  }

  /**
   * Starts listening. As in the kernel, signals that arrive before the listener runs count as one.
   *
   * @throws SystemException EINVAL for a signal that cannot be caught, or that the JVM needs
   */
  public static SignalHandle listen(EventLoop loop, Signal signal, Runnable listener) {
    LoopDoor.forHandles(loop).backend().requireReal("signals");
    SignalHandle handle = new SignalHandle(loop, signal, LoopDoor.forHandles(loop).bind(listener));
    try {
      SignalTable.subscribe(signal.name(), handle.subscriber, handle.services.backend());
    } catch (RuntimeException refused) {
      handle.close();
      throw refused;
    }
    handle.setActive(true);
    return handle;
  }

  public Signal signal() {
    return signal;
  }

  @Override
  public SignalHandle ref() {
    super.ref();
    return this;
  }

  @Override
  public SignalHandle unref() {
    super.unref();
    return this;
  }

  @Override
  public String toString() {
    return "SignalHandle[" + signal + "]";
  }

  @Override
  protected void release() {
    SignalTable.unsubscribe(signal.name(), subscriber);
  }

  /** On a thread of the JVM's. */
  private void raised() {
    LoopDoor.forObservers(loop()).announceSignal(signal.name());
    if (!posted.getAndSet(true)) {
      services.post(this::deliver);
    }
  }

  private void deliver() {
    posted.set(false);
    if (!isClosed()) {
      listener.run();
    }
  }
}
