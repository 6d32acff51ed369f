package dev.gyre.loop;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts what keeps the loop alive, and lists the open handles. */
final class Liveness {
  /** Referenced active handles, timers and immediates, and requests in flight. */
  private int holds;

  // Linked through the handles themselves, which costs a connection two fields and no node.
  private @Nullable Handle newest;

  boolean isHeld() {
    return holds > 0;
  }

  void adjust(int change) {
    holds += change;
  }

  void opened(Handle handle) {
    handle.older = newest;
    if (newest != null) {
      newest.newer = handle;
    }
    newest = handle;
  }

  void closed(Handle handle) {
    if (handle.older != null) {
      handle.older.newer = handle.newer;
    }
    if (handle.newer != null) {
      handle.newer.older = handle.older;
    } else {
      newest = handle.older;
    }
    handle.older = null;
    handle.newer = null;
  }

  List<Handle> openHandles() {
    List<Handle> handles = new ArrayList<>();
    for (Handle handle = newest; handle != null; handle = handle.older) {
      handles.add(handle);
    }
    return List.copyOf(handles.reversed());
  }
}
