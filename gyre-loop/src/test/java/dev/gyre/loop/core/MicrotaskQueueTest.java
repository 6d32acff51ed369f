package dev.gyre.loop.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MicrotaskQueueTest {
  @Test
  void agreesWithADequeAcrossChunks() {
    var random = new Random(1);
    var queue = new MicrotaskQueue();
    Queue<Runnable> model = new ArrayDeque<>();
    for (int burst = 0; burst < 2000; burst++) {
      boolean adding = random.nextBoolean();
      for (int left = 1 << random.nextInt(10); left > 0; left--) {
        if (adding) {
          Runnable job = random::nextInt;
          queue.add(job);
          model.add(job);
        } else {
          assertThat(queue.poll()).isSameAs(model.poll());
        }
        assertThat(queue.isEmpty()).isEqualTo(model.isEmpty());
      }
    }
  }
}
