package dev.gyre.loop;

import dev.gyre.loop.core.ImmediateEntry;

/** What {@link EventLoop#setImmediate} returns. */
public final class Immediate {
  private final ImmediateEntry entry;

  Immediate(ImmediateEntry entry) {
    this.entry = entry;
  }

  /** Cancels the callback if it has not run. */
  public void clear() {
    entry.clear();
  }

  /** Lets the immediate keep the loop alive again, as it does at first. */
  public Immediate ref() {
    entry.setReferenced(true);
    return this;
  }

  /** Lets the loop wait in poll, or end, without regard to this immediate. */
  public Immediate unref() {
    entry.setReferenced(false);
    return this;
  }

  /** False also once the immediate has run or been cleared. */
  public boolean hasRef() {
    return entry.hasRef();
  }

  @Override
  public String toString() {
    return entry.toString();
  }
}
