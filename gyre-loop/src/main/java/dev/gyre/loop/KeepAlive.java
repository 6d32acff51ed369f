package dev.gyre.loop;

/** Active from creation to close, and nothing more. */
final class KeepAlive extends Handle {
  KeepAlive(EventLoop loop) {
    super(loop);
    setActive(true);
  }

  @Override
  protected void release() {}
}
