package dev.gyre.loop.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimerHeapTest {
  @Test
  void agreesWithASortedList() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      TimerHeap heap = new TimerHeap();
      List<TimerEntry> model = new ArrayList<>();
      // Growing, then shrinking to nothing, passes every resize in both directions.
      for (int step = 0; step < 2000 || !model.isEmpty(); step++) {
        if (model.isEmpty() || random.nextInt(10) < (step < 2000 ? 7 : 3)) {
          TimerEntry timeout = new TimerEntry(null, () -> {}, 0, 0);
          timeout.deadline = random.nextInt(50);
          timeout.startOrder = step;
          heap.add(timeout);
          model.add(timeout);
          model.sort(Comparator.comparingLong(each -> each.deadline));
        } else {
          TimerEntry removed =
              model.remove(random.nextBoolean() ? 0 : random.nextInt(model.size()));
          heap.remove(removed);
          assertThat(removed.isArmed()).isFalse();
        }
        assertThat(heap.peek())
            .as("seed %d, step %d", seed, step)
            .isSameAs(model.isEmpty() ? null : model.getFirst());
      }
    }
  }
}
