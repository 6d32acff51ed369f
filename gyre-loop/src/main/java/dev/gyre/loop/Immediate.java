package dev.gyre.loop;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import org.jspecify.annotations.Nullable;

/** What {@link EventLoop#setImmediate} returns. */
public final class Immediate {
  /** Null once it has run or been cleared. */
  @Nullable Runnable callback;

  boolean referenced = true;
  @Nullable Immediate next;

  final @Nullable Cause cause;

  private final EventLoop loop;

  Immediate(EventLoop loop, Runnable callback) {
    this.loop = loop;
    this.callback = callback;
    cause = loop.observation.cause(CallbackKind.IMMEDIATE);
  }

  /** Cancels the callback if it has not run. */
  public void clear() {
    loop.turn.check();
    loop.immediates.retire(this);
  }

  /** Lets the immediate keep the loop alive again, as it does at first. */
  public Immediate ref() {
    return setReferenced(true);
  }

  /** Lets the loop wait in poll, or end, without regard to this immediate. */
  public Immediate unref() {
    return setReferenced(false);
  }

  /** False also once the immediate has run or been cleared. */
  public boolean hasRef() {
    return referenced;
  }

  @Override
  public String toString() {
    return "Immediate";
  }

  private Immediate setReferenced(boolean referenced) {
    loop.turn.check();
    if (callback != null) {
      loop.immediates.setReferenced(this, referenced);
    }
    return this;
  }
}
