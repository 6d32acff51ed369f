package dev.gyre.loop.core;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import org.jspecify.annotations.Nullable;

/** One callback's place in the queue of the check phase. */
public final class ImmediateEntry {
  /** Null once it has run or been cleared. */
  @Nullable Runnable callback;

  boolean referenced = true;
  @Nullable ImmediateEntry next;
  final @Nullable Cause cause;

  private final Core core;

  ImmediateEntry(Core core, Runnable callback) {
    this.core = core;
    this.callback = callback;
    cause = core.observation.cause(CallbackKind.IMMEDIATE);
  }

  public void clear() {
    core.turn.check();
    core.immediates.retire(this);
  }

  public void setReferenced(boolean referenced) {
    core.turn.check();
    if (callback != null) {
      core.immediates.setReferenced(this, referenced);
    }
  }

  public boolean hasRef() {
    return referenced;
  }

  @Override
  public String toString() {
    return "Immediate";
  }
}
