package dev.gyre.loop.core;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts what keeps the loop alive, and lists the open handles and the pool's requests. */
public final class Liveness {
  /**
   * Referenced active handles, timers and immediates, and requests in flight. Timers and immediates
   * change it without a call, at which the stack could overflow and leave the count wrong.
   */
  int holds;

  // Linked through the registrations themselves, which costs a connection two fields and no node.
  private @Nullable Registration newest;

  private int openHandleCount;
  private final Set<PoolRequest<?>> poolRequests = new LinkedHashSet<>();
  private int otherRequests;

  boolean isHeld() {
    return holds > 0;
  }

  void adjust(int change) {
    holds += change;
  }

  void submitted(PoolRequest<?> request) {
    poolRequests.add(request);
    holds++;
  }

  void finished(PoolRequest<?> request) {
    poolRequests.remove(request);
    holds--;
  }

  List<PoolRequest<?>> poolRequests() {
    return List.copyOf(poolRequests);
  }

  void adjustRequests(int change) {
    otherRequests += change;
    holds += change;
  }

  int otherRequests() {
    return otherRequests;
  }

  int openHandleCount() {
    return openHandleCount;
  }

  void opened(Registration handle) {
    openHandleCount++;
    handle.older = newest;
    if (newest != null) {
      newest.newer = handle;
    }
    newest = handle;
  }

  void closed(Registration handle) {
    openHandleCount--;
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

  List<Registration> registrations() {
    List<Registration> handles = new ArrayList<>();
    for (Registration handle = newest; handle != null; handle = handle.older) {
      handles.add(handle);
    }
    return List.copyOf(handles.reversed());
  }

  /** Oldest first. */
  public List<AutoCloseable> openHandles() {
    return registrations().stream().map(open -> open.handle).toList();
  }
}
