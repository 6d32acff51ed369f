package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Random webs of promises and ticks must run in the order of a model of the specification. */
class PromiseModelTest {

  /** The operations of a program, on promises of type P. */
  private interface World<P> {
    /** Adds a pending promise, which {@link #settle} knows by the order of these calls. */
    P pending();

    void settle(int index, boolean fulfil);

    P then(P source, Runnable handler);

    P compose(P source, IntFunction<P> handler);

    P recover(P source, Runnable handler);

    P andFinally(P source, Runnable handler);

    P all(List<P> inputs);

    P race(List<P> inputs);

    void tick(Runnable callback);

    void drain();
  }

  @Test
  void theLoopAgreesWithTheModel() {
    int handlersRun = 0;
    try (EventLoop loop = EventLoop.create()) {
      loop.onUnhandledRejection(_ -> {});
      for (int seed = 0; seed < 2000; seed++) {
        List<Integer> expected = new Program<>(new Model(), seed).run();
        assertThat(new Program<>(new Real(loop), seed).run())
            .as("seed %d", seed)
            .isEqualTo(expected);
        handlersRun += expected.size();
      }
    }
    assertThat(handlersRun).isGreaterThan(20_000);
  }

  /** Each handler logs its number and takes further steps, so any difference in order spreads. */
  private static final class Program<P> {
    private final World<P> world;
    private final Random random;
    private final List<P> promises = new ArrayList<>();
    private final List<Integer> log = new ArrayList<>();
    private int roots;
    private int steps;

    Program(World<P> world, int seed) {
      this.world = world;
      this.random = new Random(seed);
    }

    List<Integer> run() {
      for (; roots < 4; roots++) {
        promises.add(world.pending());
      }
      for (int i = 0; i < 30; i++) {
        step();
      }
      world.drain();
      return log;
    }

    private void step() {
      int id = steps++;
      Runnable handler =
          () -> {
            log.add(id);
            for (int more = random.nextInt(4); more > 0 && steps < 120; more--) {
              step();
            }
          };
      P source = any();
      P other = any();
      switch (random.nextInt(10)) {
        case 0, 1 -> world.settle(random.nextInt(roots), random.nextInt(4) > 0);
        case 2, 3 -> promises.add(world.then(source, handler));
        case 4 ->
            promises.add(
                world.compose(
                    source,
                    _ -> {
                      handler.run();
                      return other;
                    }));
        case 5 -> promises.add(world.recover(source, handler));
        case 6 -> promises.add(world.andFinally(source, handler));
        case 7 -> promises.add(world.all(List.of(source, other)));
        case 8 -> promises.add(world.race(List.of(source, other)));
        default -> world.tick(handler);
      }
    }

    private P any() {
      return promises.get(random.nextInt(promises.size()));
    }
  }

  private static final class Real implements World<Promise<Integer>> {
    private final EventLoop loop;
    private final List<Deferred<Integer>> roots = new ArrayList<>();

    Real(EventLoop loop) {
      this.loop = loop;
    }

    @Override
    public Promise<Integer> pending() {
      roots.add(new Deferred<>(loop));
      return roots.getLast().promise();
    }

    @Override
    public void settle(int index, boolean fulfil) {
      if (fulfil) {
        roots.get(index).resolve(0);
      } else {
        roots.get(index).reject(new IllegalStateException("rejected"));
      }
    }

    @Override
    public Promise<Integer> then(Promise<Integer> source, Runnable handler) {
      return source.then(_ -> zeroAfter(handler));
    }

    @Override
    public Promise<Integer> compose(
        Promise<Integer> source, IntFunction<Promise<Integer>> handler) {
      return source.thenCompose(_ -> handler.apply(0));
    }

    @Override
    public Promise<Integer> recover(Promise<Integer> source, Runnable handler) {
      return source.recover(_ -> zeroAfter(handler));
    }

    @Override
    public Promise<Integer> andFinally(Promise<Integer> source, Runnable handler) {
      return source.andFinally(handler);
    }

    @Override
    public Promise<Integer> all(List<Promise<Integer>> inputs) {
      return Promise.all(loop, inputs).then(List::size);
    }

    @Override
    public Promise<Integer> race(List<Promise<Integer>> inputs) {
      return Promise.race(loop, inputs);
    }

    @Override
    public void tick(Runnable callback) {
      loop.nextTick(callback);
    }

    @Override
    public void drain() {
      loop.run();
    }

    private static int zeroAfter(Runnable handler) {
      handler.run();
      return 0;
    }
  }

  /** A promise is its outcome, without a value, and the reactions that wait for it. */
  private static final class Cell {
    final List<Consumer<Boolean>> reactions = new ArrayList<>();
    Boolean fulfilled;
  }

  private static final class Model implements World<Cell> {
    private final Queue<Runnable> ticks = new ArrayDeque<>();
    private final Queue<Runnable> jobs = new ArrayDeque<>();
    private final List<Cell> roots = new ArrayList<>();

    @Override
    public Cell pending() {
      roots.add(new Cell());
      return roots.getLast();
    }

    @Override
    public void settle(int index, boolean fulfil) {
      decide(roots.get(index), fulfil);
    }

    @Override
    public Cell then(Cell source, Runnable handler) {
      return handleIf(true, source, handler);
    }

    @Override
    public Cell recover(Cell source, Runnable handler) {
      return handleIf(false, source, handler);
    }

    @Override
    public Cell compose(Cell source, IntFunction<Cell> handler) {
      Cell next = new Cell();
      react(
          source,
          fulfilled -> {
            if (fulfilled) {
              adopt(next, handler.apply(0));
            } else {
              decide(next, false);
            }
          });
      return next;
    }

    @Override
    public Cell andFinally(Cell source, Runnable handler) {
      Cell next = new Cell();
      react(
          source,
          fulfilled -> {
            handler.run();
            Cell restored = new Cell();
            jobs.add(() -> decide(restored, fulfilled));
            adopt(next, restored);
          });
      return next;
    }

    @Override
    public Cell all(List<Cell> inputs) {
      Cell next = new Cell();
      int[] left = {inputs.size()};
      for (Cell input : inputs) {
        react(
            input,
            fulfilled -> {
              if (!fulfilled || --left[0] == 0) {
                decide(next, fulfilled);
              }
            });
      }
      // The real one maps its list to a number.
      return then(next, () -> {});
    }

    @Override
    public Cell race(List<Cell> inputs) {
      Cell next = new Cell();
      inputs.forEach(input -> react(input, fulfilled -> decide(next, fulfilled)));
      return next;
    }

    @Override
    public void tick(Runnable callback) {
      ticks.add(callback);
    }

    @Override
    public void drain() {
      while (!ticks.isEmpty() || !jobs.isEmpty()) {
        for (Queue<Runnable> queue : List.of(ticks, jobs)) {
          while (!queue.isEmpty()) {
            queue.remove().run();
          }
        }
      }
    }

    private Cell handleIf(boolean outcome, Cell source, Runnable handler) {
      Cell next = new Cell();
      react(
          source,
          fulfilled -> {
            if (fulfilled == outcome) {
              handler.run();
            }
            decide(next, fulfilled || !outcome);
          });
      return next;
    }

    private void adopt(Cell follower, Cell leader) {
      jobs.add(() -> react(leader, fulfilled -> decide(follower, fulfilled)));
    }

    private void react(Cell source, Consumer<Boolean> reaction) {
      if (source.fulfilled == null) {
        source.reactions.add(reaction);
      } else {
        jobs.add(() -> reaction.accept(source.fulfilled));
      }
    }

    private void decide(Cell cell, boolean fulfilled) {
      if (cell.fulfilled == null) {
        cell.fulfilled = fulfilled;
        cell.reactions.forEach(reaction -> react(cell, reaction));
      }
    }
  }
}
