package dev.gyre.node.engine.repair;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.Comparator;

/**
 * Timsort, asking the comparator the same questions in the same order as V8. That matters because a
 * comparator such as {@code a < b ? -1 : 1} leaves the order of ties to the algorithm. It finishes
 * whatever the comparator answers.
 */
final class RunMergeSort {
  /** The lengths of waiting runs grow at least like Fibonacci's numbers. */
  private static final int MAX_RUNS = 48;

  private final Object[] items;
  private final Comparator<Object> order;

  /** Run {@code n} lies between {@code edges[n]} and {@code edges[n + 1]}. */
  private final int[] edges = new int[MAX_RUNS + 1];

  private int runs;

  private RunMergeSort(Object[] items, Comparator<Object> order) {
    this.items = items;
    this.order = order;
  }

  @TruffleBoundary
  static void sort(Object[] items, int count, Comparator<Object> order) {
    new RunMergeSort(items, order).sort(count);
  }

  private void sort(int count) {
    int shortest = shortestRun(count);
    RunMerger merger = new RunMerger(items, order);
    for (int start = 0; start < count; start = edges[runs]) {
      int end = endOfRun(start, count);
      int wanted = start + Math.min(shortest, count - start);
      for (; end < wanted; end++) {
        insert(start, end);
      }
      edges[++runs] = end;
      balance(merger);
    }
    while (runs > 1) {
      mergeNearTop(merger);
    }
  }

  /** From 32 to 64, so that the number of runs is a power of two or just below one. */
  private static int shortestRun(int count) {
    int halvings = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(count) - 6);
    return Math.ceilDiv(count, 1 << halvings);
  }

  /** A strictly falling run is turned round, which keeps the sort stable. */
  private int endOfRun(int start, int limit) {
    if (start + 1 == limit) {
      return limit;
    }
    boolean falls = order.compare(items[start + 1], items[start]) < 0;
    int end = start + 2;
    while (end < limit && (order.compare(items[end], items[end - 1]) < 0) == falls) {
      end++;
    }
    for (int low = start, high = end - 1; falls && low < high; low++, high--) {
      Object item = items[low];
      items[low] = items[high];
      items[high] = item;
    }
    return end;
  }

  /** Moves the item at {@code end} into the sorted range before it. */
  private void insert(int start, int end) {
    Object item = items[end];
    int low = start;
    int high = end;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (order.compare(item, items[middle]) < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    System.arraycopy(items, low, items, low + 1, end - low);
    items[low] = item;
  }

  private void balance(RunMerger merger) {
    while (runs > 1) {
      if (!outweighsNextTwo(runs - 3) || !outweighsNextTwo(runs - 4)) {
        mergeNearTop(merger);
      } else if (length(runs - 2) <= length(runs - 1)) {
        merge(merger, runs - 2);
      } else {
        return;
      }
    }
  }

  private boolean outweighsNextTwo(int run) {
    return run < 0 || length(run) > length(run + 1) + length(run + 2);
  }

  /** Merges the last run but one with the shorter of its neighbours. */
  private void mergeNearTop(RunMerger merger) {
    merge(merger, runs > 2 && length(runs - 3) < length(runs - 1) ? runs - 3 : runs - 2);
  }

  private void merge(RunMerger merger, int run) {
    merger.merge(edges[run], edges[run + 1], edges[run + 2]);
    System.arraycopy(edges, run + 2, edges, run + 1, runs - run - 1);
    runs--;
  }

  private int length(int run) {
    return edges[run + 1] - edges[run];
  }
}
