package dev.gyre.loop.door;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;

/** As {@link EventLoop#keepAlive}, and described by the {@code toString} of its purpose. */
public final class KeepAlive extends Handle {
  private final Object purpose;

  public KeepAlive(EventLoop loop, Object purpose) {
    super(LoopDoor.key(loop));
    this.purpose = purpose;
    setActive(true);
  }

  @Override
  public String toString() {
    return purpose.toString();
  }

  @Override
  protected void release() {}
}
