package dev.gyre.loop.core;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A min-heap by deadline, then start order. Four children to a node halve the depth, and the keys
 * lie side by side, so that comparing visits no timeout.
 *
 * <p>Most timeouts are cancelled, so that is what is cheap: it leaves a gap that keeps its key.
 * Gaps go when they reach the top, or all at once when they far outnumber the timeouts.
 *
 * <p>A program may add or remove with its stack nearly full, so neither calls anything half-way.
 */
final class TimerHeap {
  private static final int ARITY = 4;
  private static final int MIN_CAPACITY = 64;
  private static final int FRAMES_FOR_TIDYING = 96;

  private @Nullable TimerEntry[] timeouts = new TimerEntry[MIN_CAPACITY];

  /** For each place, the deadline and then the start order. */
  private long[] keys = new long[2 * MIN_CAPACITY];

  private int size;
  private int gaps;

  @Nullable TimerEntry peek() {
    while (size > 0 && timeouts[0] == null) {
      gaps--;
      if (--size > 0) {
        siftDown(0, size);
        timeouts[size] = null;
      }
    }
    return timeouts[0];
  }

  /** In no order. */
  Stream<TimerEntry> stream() {
    return Arrays.stream(timeouts, 0, size).filter(Objects::nonNull);
  }

  void add(TimerEntry timeout) {
    if (size == timeouts.length) {
      resize(size * 2);
    }
    int hole = size++;
    // It started last, so it follows every timeout with the same deadline.
    for (int above = (hole - 1) / ARITY;
        hole > 0 && keys[2 * above] > timeout.deadline;
        hole = above, above = (hole - 1) / ARITY) {
      TimerEntry moved = timeouts[above];
      timeouts[hole] = moved;
      keys[2 * hole] = keys[2 * above];
      keys[2 * hole + 1] = keys[2 * above + 1];
      if (moved != null) {
        moved.heapIndex = hole;
      }
    }
    timeouts[hole] = timeout;
    keys[2 * hole] = timeout.deadline;
    keys[2 * hole + 1] = timeout.startOrder;
    timeout.heapIndex = hole;
  }

  void remove(TimerEntry timeout) {
    timeouts[timeout.heapIndex] = null;
    timeout.heapIndex = TimerEntry.NOT_IN_HEAP;
    gaps++;
  }

  /** After {@link #remove}. */
  void tidy() {
    if (gaps > 7L * (size - gaps) + 2 * MIN_CAPACITY) {
      requireStack(FRAMES_FOR_TIDYING);
      closeGaps();
    }
  }

  /** Gives back room that a burst has left. Between callbacks, which may well fill it again. */
  void trim() {
    if (size - gaps < (timeouts.length - MIN_CAPACITY) / 16) {
      closeGaps();
      resize(Math.max(MIN_CAPACITY, 2 * size));
    }
  }

  /** Overflows the stack now, or else it will not while the heap is out of order. */
  private static int requireStack(int frames) {
    return frames == 0 ? 0 : requireStack(frames - 1) + 1;
  }

  private void closeGaps() {
    int kept = 0;
    for (int at = 0; at < size; at++) {
      if (timeouts[at] != null) {
        move(at, kept++);
      }
    }
    Arrays.fill(timeouts, kept, size, null);
    size = kept;
    gaps = 0;
    for (int at = parent(size - 1); at >= 0 && size > 1; at--) {
      siftDown(at, at);
    }
  }

  /** Puts the entry at {@code from} in {@code hole}, or as far below it as it belongs. */
  private void siftDown(int hole, int from) {
    TimerEntry timeout = timeouts[from];
    long deadline = keys[2 * from];
    long order = keys[2 * from + 1];
    for (int first = hole * ARITY + 1; first < size; first = hole * ARITY + 1) {
      int least = first;
      for (int child = first + 1; child < Math.min(first + ARITY, size); child++) {
        if (precedes(child, keys[2 * least], keys[2 * least + 1])) {
          least = child;
        }
      }
      if (!precedes(least, deadline, order)) {
        break;
      }
      move(least, hole);
      hole = least;
    }
    if (hole != from) {
      place(hole, timeout, deadline, order);
    }
  }

  private boolean precedes(int at, long deadline, long order) {
    return keys[2 * at] < deadline || (keys[2 * at] == deadline && keys[2 * at + 1] < order);
  }

  private void move(int from, int to) {
    place(to, timeouts[from], keys[2 * from], keys[2 * from + 1]);
  }

  private void place(int at, @Nullable TimerEntry timeout, long deadline, long order) {
    timeouts[at] = timeout;
    keys[2 * at] = deadline;
    keys[2 * at + 1] = order;
    if (timeout != null) {
      timeout.heapIndex = at;
    }
  }

  private void resize(int capacity) {
    long[] newKeys = Arrays.copyOf(keys, 2 * capacity);
    @Nullable TimerEntry[] old = timeouts;
    timeouts = Arrays.copyOf(old, capacity);
    keys = newKeys;
    // A dead array in the old generation would keep its timeouts alive.
    Arrays.fill(old, null);
  }

  private static int parent(int index) {
    return (index - 1) / ARITY;
  }
}
