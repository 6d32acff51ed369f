package dev.gyre.loop;

import dev.gyre.loop.observe.CallbackKind;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The active handles of the idle, prepare or check phase. */
final class PhaseHandles {
  // Copied on write, so that a phase iterates over a snapshot for free.
  private final List<PhaseHandle> active = new CopyOnWriteArrayList<>();

  void add(PhaseHandle handle) {
    active.add(handle);
  }

  void remove(PhaseHandle handle) {
    active.remove(handle);
  }

  boolean isEmpty() {
    return active.isEmpty();
  }

  void run(Dispatcher dispatcher) {
    if (active.isEmpty()) {
      return;
    }
    for (PhaseHandle handle : active) {
      if (handle.isActive()) {
        dispatcher.invoke(CallbackKind.PHASE_HANDLE, handle.cause, handle, handle.callback);
      }
    }
  }
}
