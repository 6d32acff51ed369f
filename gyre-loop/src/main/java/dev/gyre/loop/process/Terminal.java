package dev.gyre.loop.process;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.TerminalDevice;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import java.util.Optional;

/**
 * The size and mode of the terminal behind a {@link StandardStream}. {@link Signal#SIGWINCH} says
 * when the size changes.
 */
public final class Terminal implements AutoCloseable {
  private final HandleHost services;
  private final TerminalDevice device;
  private final Runnable restore = this::restore;

  private Terminal(EventLoop loop, TerminalDevice device) {
    this.services = LoopDoor.forHandles(loop);
    this.device = device;
  }

  /**
   * Empty if the stream is not a terminal.
   *
   * @throws SystemException ENOTSUP on the nio back end
   */
  public static Optional<Terminal> of(EventLoop loop, StandardStream stream) {
    return Optional.ofNullable(
            LoopDoor.forHandles(loop).backendForOpening().pipes().terminal(stream.fd))
        .map(device -> new Terminal(loop, device));
  }

  public int columns() {
    return device.size().columns();
  }

  public int rows() {
    return device.size().rows();
  }

  /**
   * In raw mode each key arrives at once and is not echoed, and Ctrl-C is a byte like any other. It
   * ends when this object or the loop is closed, or the JVM exits.
   */
  public void setRawMode(boolean raw) {
    services.checkThread();
    device.setRaw(raw);
    if (raw) {
      services.atClose(restore);
    } else {
      services.notAtClose(restore);
    }
  }

  /** Leaves raw mode. */
  @Override
  public void close() {
    services.checkThread();
    services.notAtClose(restore);
    restore();
  }

  private void restore() {
    try {
      device.setRaw(false);
    } catch (SystemException _) {
      // The terminal has hung up, so there is nothing to restore.
    }
  }
}
