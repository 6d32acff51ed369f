package dev.gyre.loop;

import dev.gyre.loop.core.TimerEntry;

/** What {@code setTimeout} and {@code setInterval} return. Unlike a handle it needs no closing. */
public final class Timeout {
  private final TimerEntry entry;

  Timeout(TimerEntry entry) {
    this.entry = entry;
  }

  /** Cancels the timeout for good. */
  public void clear() {
    entry.clear();
  }

  /** Counts the delay from now again, even if the timeout has fired, but not if it was cleared. */
  public Timeout refresh() {
    entry.arm();
    return this;
  }

  /** Lets the timeout keep the loop alive again, as it does at first. */
  public Timeout ref() {
    entry.setReferenced(true);
    return this;
  }

  /** Lets the loop end without waiting for this timeout. */
  public Timeout unref() {
    entry.setReferenced(false);
    return this;
  }

  public boolean hasRef() {
    return entry.hasRef();
  }

  @Override
  public String toString() {
    return entry.toString();
  }
}
