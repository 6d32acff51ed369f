package dev.gyre.faults.programs;

import dev.gyre.node.NodeRuntime;
import dev.gyre.node.RuntimeEndedException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Closes runtimes while other threads call their JavaScript. The argument is how many. */
final class Calls {
  private final Race race = new Race();

  interface Timers {
    CompletableFuture<String> setImmediate(String value);
  }

  void main(String[] args) throws InterruptedException {
    var random = new Random(1);
    for (int round = Integer.parseInt(args[0]); round > 0; round--) {
      NodeRuntime node = NodeRuntime.builder().start();
      Timers timers = node.load("node:timers/promises", Timers.class);
      race.run(10 + random.nextInt(100), () -> call(timers), node::close);
    }
    race.print();
  }

  private boolean call(Timers timers) {
    try {
      race.done.add(timers.setImmediate("value").join().equals("value") ? 1 : 0);
      return true;
    } catch (CompletionException failure) {
      race.refused.add(failure.getCause() instanceof RuntimeEndedException ? 1 : 0);
      return false;
    }
  }
}
