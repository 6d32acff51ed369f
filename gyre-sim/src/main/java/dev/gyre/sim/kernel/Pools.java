package dev.gyre.sim.kernel;

import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.backend.Work;
import dev.gyre.sim.choice.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;

/** The simulated pools of one loop, and the work that they have finished. */
public final class Pools {
  private final World world;
  private final Supplier<Span> workTime;
  private final PoolSpec shared;
  private final Map<PoolSpec, Pool> pools = new LinkedHashMap<>();
  private final BitSet busyThreads = new BitSet();
  private final List<Work> finished = new ArrayList<>();

  public Pools(World world, Supplier<Span> workTime, int sharedSize) {
    this.world = world;
    this.workTime = workTime;
    shared = PoolSpec.ofDefaults(PoolSpec.SHARED_NAME, sharedSize);
  }

  public void submit(Work work) {
    poolOf(work).submit(work);
  }

  public boolean cancel(Work work) {
    return poolOf(work).cancel(work);
  }

  public boolean anyFinished() {
    return !finished.isEmpty();
  }

  public void collectFinished(Queue<? super Work> batch) {
    if (anyFinished()) {
      batch.addAll(finished);
      finished.clear();
    }
  }

  public void finish() {
    pools.values().forEach(Pool::finish);
  }

  private Pool poolOf(Work work) {
    return pools.computeIfAbsent(
        work.pool == null ? shared : work.pool,
        spec -> new Pool(world, workTime, spec, busyThreads, finished));
  }
}
