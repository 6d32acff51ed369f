package dev.gyre.loop.core;

import dev.gyre.loop.observe.CallbackKind;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The callbacks of the active handles in the idle, prepare or check phase. */
public final class PhaseHooks {
  private record Hook(Registration owner, Runnable callback) {}

  // Copied on write, so that a phase iterates over a snapshot for free.
  private final List<Hook> active = new CopyOnWriteArrayList<>();

  public void add(Registration owner, Runnable callback) {
    active.add(new Hook(owner, callback));
  }

  public void remove(Registration owner) {
    active.removeIf(hook -> hook.owner.equals(owner));
  }

  boolean isEmpty() {
    return active.isEmpty();
  }

  void run(Dispatcher dispatcher) {
    if (active.isEmpty()) {
      return;
    }
    for (Hook hook : active) {
      if (hook.owner.isActive()) {
        dispatcher.invoke(
            CallbackKind.PHASE_HANDLE, hook.owner.cause, hook.owner.handle, hook.callback);
      }
    }
  }
}
