package dev.gyre.loop;

import dev.gyre.loop.observe.CallbackKind;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** The immediates that wait for the check phase. */
final class Immediates {
  private final Dispatcher dispatcher;
  private final Liveness liveness;
  private final Queue<Immediate> queue = new ArrayDeque<>();
  private int referenced;

  Immediates(Dispatcher dispatcher, Liveness liveness) {
    this.dispatcher = dispatcher;
    this.liveness = liveness;
  }

  Immediate add(Immediate immediate) {
    queue.add(immediate);
    count(1);
    return immediate;
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  List<Immediate> referenced() {
    return queue.stream().filter(Immediate::hasRef).toList();
  }

  boolean anyReferenced() {
    return referenced > 0;
  }

  void setReferenced(Immediate immediate, boolean referenced) {
    if (immediate.referenced != referenced) {
      immediate.referenced = referenced;
      count(referenced ? 1 : -1);
    }
  }

  /** Leaves the entry in the queue, where the next check phase skips it. */
  void retire(Immediate immediate) {
    immediate.callback = null;
    setReferenced(immediate, false);
  }

  void clearAll() {
    queue.forEach(this::retire);
    queue.clear();
  }

  void runQueued() {
    for (int left = queue.size(); left > 0; left--) {
      Immediate next = queue.remove();
      Runnable callback = next.callback;
      if (callback != null) {
        retire(next);
        dispatcher.invoke(CallbackKind.IMMEDIATE, next.cause, null, callback);
      }
    }
  }

  private void count(int change) {
    referenced += change;
    liveness.adjust(change);
  }
}
