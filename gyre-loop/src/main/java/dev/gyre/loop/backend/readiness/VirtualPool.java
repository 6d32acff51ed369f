package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.backend.PoolSpec;
import dev.gyre.loop.backend.Work;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;

/** Gives each job a virtual thread of its own, and lets only so many run at once. */
final class VirtualPool implements Pool {
  private final PoolSpec spec;
  private final Pools pools;

  // Guarded by this.
  private final SequencedSet<Work> waiting = new LinkedHashSet<>();
  private final Set<Thread> running = new HashSet<>();

  VirtualPool(PoolSpec spec, Pools pools) {
    this.spec = spec;
    this.pools = pools;
  }

  @Override
  public synchronized void submit(Work work) {
    if (running.size() < spec.size()) {
      start(work);
    } else if (spec.isFullWith(running.size() + waiting.size())) {
      pools.fail(work, spec.refusal(ErrorCode.EAGAIN));
    } else {
      waiting.add(work);
    }
  }

  @Override
  public synchronized boolean cancel(Work work) {
    return waiting.remove(work);
  }

  @Override
  public synchronized List<Thread> cancelAll() {
    waiting.forEach(work -> pools.fail(work, spec.refusal(ErrorCode.ECANCELED)));
    waiting.clear();
    running.forEach(Thread::interrupt);
    return List.copyOf(running);
  }

  private void start(Work work) {
    work.thread = pools.takeThreadNumber();
    running.add(
        Thread.ofVirtual()
            .name("gyre-" + spec.name() + "-" + work.thread)
            .inheritInheritableThreadLocals(false)
            .start(() -> serve(work)));
  }

  private void serve(Work work) {
    work.body.run();
    pools.returnThreadNumber(work.thread);
    synchronized (this) {
      // Together, so that closing finds either the thread or its report.
      running.remove(Thread.currentThread());
      pools.report(work);
      if (!waiting.isEmpty()) {
        start(waiting.removeFirst());
      }
    }
  }
}
