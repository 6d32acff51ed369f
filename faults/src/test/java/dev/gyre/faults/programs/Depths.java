package dev.gyre.faults.programs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.Timeout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Schedules and cancels with next to no stack. A call that returns must have had its effect. */
final class Depths {
  private final EventLoop loop = EventLoop.create();
  private final List<Task> tasks = new ArrayList<>();
  private int latestTimeout = -1;
  private int outOfOrder;

  private static final class Task implements Runnable {
    int expected = 1;
    int runs;

    @Override
    public void run() {
      runs++;
    }
  }

  void main(String[] args) {
    for (int round = 0; round < Integer.parseInt(args[0]); round++) {
      // The first round has room, so that no class is first used on a full stack.
      Consumer<Runnable> run = round == 0 ? Runnable::run : Depths::onFullStack;
      schedule(run, loop::nextTick);
      schedule(run, loop::setImmediate);
      schedule(run, task -> Promise.resolve(loop, 0).thenAccept(_ -> task.run()));
      int place = round;
      schedule(run, task -> loop.setTimeout(() -> timedOut(place, task), 1));
      Timeout[] timeouts = {loop.setTimeout(never(), 2), loop.setTimeout(never(), 100_000)};
      for (Timeout timeout : timeouts) {
        run.accept(timeout::clear);
      }
      run.accept(loop.setImmediate(never())::clear);
    }
    loop.run();
    loop.close();
    long lost = tasks.stream().filter(task -> task.runs < task.expected).count();
    long repeated = tasks.stream().filter(task -> task.runs > task.expected).count();
    IO.println("lost " + lost + ", repeated " + repeated + ", out of order " + outOfOrder);
  }

  private void schedule(Consumer<Runnable> run, Consumer<Runnable> scheduler) {
    var task = new Task();
    tasks.add(task);
    run.accept(() -> scheduler.accept(task));
  }

  private Task never() {
    var task = new Task();
    task.expected = 0;
    tasks.add(task);
    return task;
  }

  private void timedOut(int place, Runnable task) {
    outOfOrder += place > latestTimeout ? 0 : 1;
    latestTimeout = place;
    task.run();
  }

  @SuppressWarnings("InfiniteRecursion") // It is there to overflow the stack.
  private static void onFullStack(Runnable action) {
    try {
      onFullStack(action);
    } catch (StackOverflowError _) {
      action.run();
    }
  }
}
