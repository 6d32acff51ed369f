package dev.gyre.faults.programs;

import dev.gyre.loop.EventLoop;
import java.util.Random;
import java.util.concurrent.RejectedExecutionException;

/** Closes loops while other threads post to them. The argument is how many. */
final class Posts {
  private final Race race = new Race();

  void main(String[] args) throws InterruptedException {
    var random = new Random(1);
    for (int round = Integer.parseInt(args[0]); round > 0; round--) {
      EventLoop loop = EventLoop.builder().maxPostedTasks(10_000).build();
      int iterations = random.nextInt(4);
      race.run(
          1 + random.nextInt(100),
          () -> post(loop),
          () -> {
            for (int i = 0; i < iterations; i++) {
              loop.runNoWait();
            }
            loop.close();
          });
    }
    race.print();
  }

  @SuppressWarnings("ThreadPriorityCheck") // Posters that spin would keep the loop off its core.
  private boolean post(EventLoop loop) {
    try {
      loop.execute(race.done::increment);
      return true;
    } catch (RejectedExecutionException refusal) {
      race.refused.increment();
      Thread.yield();
      return !refusal.getMessage().contains("closed");
    }
  }
}
