package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A min-heap by deadline, then start order. Each timeout knows its place, so removal needs no
 * search. Four children to a node halve the depth, and with it the cache misses.
 */
final class TimerHeap {
  private static final int ARITY = 4;
  private static final int MIN_CAPACITY = 16;

  private @Nullable Timeout[] nodes = new Timeout[MIN_CAPACITY];
  private int size;

  @Nullable Timeout peek() {
    return nodes[0];
  }

  /** In no order. */
  Stream<Timeout> stream() {
    return IntStream.range(0, size).mapToObj(this::at);
  }

  void add(Timeout timeout) {
    if (size == nodes.length) {
      nodes = Arrays.copyOf(nodes, size * 2);
    }
    siftUp(size++, timeout);
  }

  void remove(Timeout timeout) {
    int hole = timeout.heapIndex;
    Timeout last = at(--size);
    nodes[size] = null;
    if (hole < size) {
      if (hole > 0 && precedes(last, at(parent(hole)))) {
        siftUp(hole, last);
      } else {
        siftDown(hole, last);
      }
    }
    timeout.heapIndex = Timeout.NOT_IN_HEAP;
    if (nodes.length > MIN_CAPACITY && size < nodes.length / 8) {
      nodes = Arrays.copyOf(nodes, nodes.length / 2);
    }
  }

  private void siftUp(int hole, Timeout timeout) {
    while (hole > 0 && precedes(timeout, at(parent(hole)))) {
      place(hole, at(parent(hole)));
      hole = parent(hole);
    }
    place(hole, timeout);
  }

  private void siftDown(int hole, Timeout timeout) {
    for (int first = hole * ARITY + 1; first < size; first = hole * ARITY + 1) {
      int least = first;
      for (int child = first + 1; child < Math.min(first + ARITY, size); child++) {
        if (precedes(at(child), at(least))) {
          least = child;
        }
      }
      if (!precedes(at(least), timeout)) {
        break;
      }
      place(hole, at(least));
      hole = least;
    }
    place(hole, timeout);
  }

  private Timeout at(int index) {
    return requireNonNull(nodes[index]);
  }

  private void place(int index, Timeout timeout) {
    nodes[index] = timeout;
    timeout.heapIndex = index;
  }

  private static int parent(int index) {
    return (index - 1) / ARITY;
  }

  private static boolean precedes(Timeout a, Timeout b) {
    return a.deadline < b.deadline || (a.deadline == b.deadline && a.startOrder < b.startOrder);
  }
}
