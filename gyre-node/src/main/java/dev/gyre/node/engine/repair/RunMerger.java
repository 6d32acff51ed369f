package dev.gyre.node.engine.repair;

import java.util.Arrays;
import java.util.Comparator;

/**
 * Merges neighbouring runs for {@link RunMergeSort}. The shorter run is set aside, and the merge
 * starts from its end of the range. While one run keeps winning, the merge gallops: it searches for
 * the end of the streak instead of comparing item by item.
 */
final class RunMerger {
  private static final int WORTHWHILE_STREAK = 7;

  private final Object[] items;
  private final Comparator<Object> order;

  /** Falls while galloping pays, and rises when it does not. */
  private int streakToGallop = WORTHWHILE_STREAK;

  RunMerger(Object[] items, Comparator<Object> order) {
    this.items = items;
    this.order = order;
  }

  void merge(int start, int middle, int end) {
    // What is already in place at either end takes no part.
    int from = place(items[middle], true, items, start, middle, start);
    if (from == middle) {
      return;
    }
    int to = place(items[middle - 1], false, items, middle, end, end - 1);
    if (to == middle) {
      return;
    }
    if (middle - from <= to - middle) {
      mergeUpwards(from, middle, to);
    } else {
      mergeDownwards(from, middle, to);
    }
  }

  /** The right run's first item is known to be the least, and the left run's last the greatest. */
  private void mergeUpwards(int from, int middle, int to) {
    Object[] aside = Arrays.copyOfRange(items, from, middle);
    int last = aside.length - 1;
    int left = 0;
    int right = middle;
    int out = from;
    items[out++] = items[right++];
    merging:
    while (left < last && right < to) {
      int leftWins = 0;
      int rightWins = 0;
      while (Math.max(leftWins, rightWins) < streakToGallop) {
        boolean takesRight = order.compare(items[right], aside[left]) < 0;
        items[out++] = takesRight ? items[right++] : aside[left++];
        rightWins = takesRight ? rightWins + 1 : 0;
        leftWins = takesRight ? 0 : leftWins + 1;
        if (left == last || right == to) {
          break merging;
        }
      }
      streakToGallop++;
      do {
        streakToGallop = Math.max(1, streakToGallop - 1);
        leftWins = place(items[right], true, aside, left, aside.length, left) - left;
        System.arraycopy(aside, left, items, out, leftWins);
        out += leftWins;
        left += leftWins;
        if (left >= last) {
          break merging;
        }
        items[out++] = items[right++];
        if (right == to) {
          break merging;
        }
        rightWins = place(aside[left], false, items, right, to, right) - right;
        System.arraycopy(items, right, items, out, rightWins);
        out += rightWins;
        right += rightWins;
        if (right == to) {
          break merging;
        }
        items[out++] = aside[left++];
        if (left == last) {
          break merging;
        }
      } while (Math.max(leftWins, rightWins) >= WORTHWHILE_STREAK);
      streakToGallop++;
    }
    System.arraycopy(items, right, items, out, to - right);
    System.arraycopy(aside, left, items, out + to - right, aside.length - left);
  }

  /** The mirror image. Here each position is one past the next item to take or to fill. */
  private void mergeDownwards(int from, int middle, int to) {
    Object[] aside = Arrays.copyOfRange(items, middle, to);
    int left = middle;
    int right = aside.length;
    int out = to;
    items[--out] = items[--left];
    merging:
    while (left > from && right > 1) {
      int leftWins = 0;
      int rightWins = 0;
      while (Math.max(leftWins, rightWins) < streakToGallop) {
        boolean takesLeft = order.compare(aside[right - 1], items[left - 1]) < 0;
        items[--out] = takesLeft ? items[--left] : aside[--right];
        leftWins = takesLeft ? leftWins + 1 : 0;
        rightWins = takesLeft ? 0 : rightWins + 1;
        if (left == from || right == 1) {
          break merging;
        }
      }
      streakToGallop++;
      do {
        streakToGallop = Math.max(1, streakToGallop - 1);
        leftWins = left - place(aside[right - 1], true, items, from, left, left - 1);
        out -= leftWins;
        left -= leftWins;
        System.arraycopy(items, left, items, out, leftWins);
        if (left == from) {
          break merging;
        }
        items[--out] = aside[--right];
        if (right == 1) {
          break merging;
        }
        rightWins = right - place(items[left - 1], false, aside, 0, right, right - 1);
        out -= rightWins;
        right -= rightWins;
        System.arraycopy(aside, right, items, out, rightWins);
        if (right <= 1) {
          break merging;
        }
        items[--out] = items[--left];
        if (left == from) {
          break merging;
        }
      } while (Math.max(leftWins, rightWins) >= WORTHWHILE_STREAK);
      streakToGallop++;
    }
    System.arraycopy(items, from, items, from + right, left - from);
    System.arraycopy(aside, 0, items, from, right);
  }

  /**
   * Where {@code key} belongs in a sorted range, after its equals or before them. Steps of 1, 3, 7
   * and so on from {@code hint} find the neighbourhood, and halving finds the place.
   */
  private int place(Object key, boolean afterEquals, Object[] run, int from, int to, int hint) {
    boolean liesAbove = follows(key, run[hint], afterEquals);
    int direction = liesAbove ? 1 : -1;
    int reach = liesAbove ? to - hint : hint - from + 1;
    int near = 0;
    int far = 1;
    while (far < reach && follows(key, run[hint + direction * far], afterEquals) == liesAbove) {
      near = far;
      far = (int) Math.min(2L * far + 1, reach);
    }
    int low = liesAbove ? hint + near + 1 : hint - far + 1;
    int high = liesAbove ? hint + far : hint - near;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (follows(key, run[middle], afterEquals)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return high;
  }

  private boolean follows(Object key, Object item, boolean afterEquals) {
    return afterEquals ? order.compare(key, item) >= 0 : order.compare(item, key) < 0;
  }
}
