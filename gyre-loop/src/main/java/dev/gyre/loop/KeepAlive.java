package dev.gyre.loop;

/** Active from creation to close, and nothing more. */
final class KeepAlive extends Handle {
  private final Object purpose;

  KeepAlive(EventLoop loop, Object purpose) {
    super(loop);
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
