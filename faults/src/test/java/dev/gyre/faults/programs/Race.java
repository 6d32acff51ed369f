package dev.gyre.faults.programs;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Threads that each hand over tasks until one is refused, and what became of those tasks. */
final class Race {
  private static final int THREADS = 3;

  final LongAdder done = new LongAdder();
  final LongAdder refused = new LongAdder();
  private final LongAdder offered = new LongAdder();

  /** One attempt. It returns false once nothing more will be taken. */
  interface Offer {
    boolean make();
  }

  /** Runs {@code ending} once the threads have made that many offers. */
  void run(int headStart, Offer offer, Runnable ending) throws InterruptedException {
    var begun = new CountDownLatch(headStart);
    Runnable offering =
        () -> {
          do {
            offered.increment();
            begun.countDown();
          } while (offer.make());
        };
    List<Thread> threads =
        Stream.generate(() -> Thread.ofPlatform().start(offering)).limit(THREADS).toList();
    begun.await();
    ending.run();
    for (Thread thread : threads) {
      thread.join();
    }
  }

  void print() {
    long lost = offered.sum() - done.sum() - refused.sum();
    IO.println("done " + done + ", refused " + refused + ", lost " + lost);
  }
}
