package dev.gyre.loop.core;

import dev.gyre.loop.observe.CallbackKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The immediates that wait for the check phase. A program may add or clear one with its stack
 * nearly full, so neither calls anything half-way.
 */
public final class Immediates {
  private final Core core;
  private final Dispatcher dispatcher;
  private final Liveness liveness;
  private @Nullable ImmediateEntry first;
  private @Nullable ImmediateEntry last;
  private int size;
  private int referenced;

  Immediates(Core core) {
    this.core = core;
    dispatcher = core.dispatcher;
    liveness = core.liveness;
  }

  public ImmediateEntry add(Runnable callback) {
    ImmediateEntry immediate = new ImmediateEntry(core, callback);
    if (last == null) {
      first = immediate;
    } else {
      last.next = immediate;
    }
    last = immediate;
    size++;
    referenced++;
    liveness.holds++;
    return immediate;
  }

  boolean isEmpty() {
    return size == 0;
  }

  List<ImmediateEntry> referenced() {
    return Stream.iterate(first, Objects::nonNull, immediate -> immediate.next)
        .filter(ImmediateEntry::hasRef)
        .toList();
  }

  boolean anyReferenced() {
    return referenced > 0;
  }

  void setReferenced(ImmediateEntry immediate, boolean wanted) {
    if (immediate.referenced != wanted) {
      immediate.referenced = wanted;
      referenced += wanted ? 1 : -1;
      liveness.holds += wanted ? 1 : -1;
    }
  }

  /** Leaves the entry in the queue, where the next check phase skips it. */
  void retire(ImmediateEntry immediate) {
    setReferenced(immediate, false);
    immediate.callback = null;
  }

  void clearAll() {
    while (size > 0) {
      retire(takeFirst());
    }
  }

  void runQueued() {
    for (int left = size; left > 0; left--) {
      ImmediateEntry next = takeFirst();
      Runnable callback = next.callback;
      if (callback != null) {
        retire(next);
        dispatcher.invoke(CallbackKind.IMMEDIATE, next.cause, null, callback);
      }
    }
  }

  private ImmediateEntry takeFirst() {
    ImmediateEntry taken = Objects.requireNonNull(first);
    first = taken.next;
    taken.next = null;
    if (--size == 0) {
      last = null;
    }
    return taken;
  }
}
