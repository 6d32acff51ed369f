package dev.gyre.sim.kernel;

import dev.gyre.sim.choice.Chance;
import dev.gyre.sim.choice.Choice;
import dev.gyre.sim.choice.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Real threads that take turns with the simulation's own, so that only one ever runs. A guest's
 * worker needs one, for its stack and for waits in the middle of a callback.
 */
public final class Strands {
  private static final Span WAKING = Span.roughly(4_000, 250_000);

  private final Timeline timeline;
  private final Chance chance;
  private final List<Strand> strands = new ArrayList<>();
  private volatile @Nullable Strand running;
  private long started;

  Strands(Timeline timeline, Chance chance) {
    this.timeline = timeline;
    this.chance = chance;
  }

  /** The calling thread's, if it has one. Safe from any thread. */
  public @Nullable Strand current() {
    Strand strand = running;
    return strand != null && strand.thread.equals(Thread.currentThread()) ? strand : null;
  }

  /** {@code body} begins a little later in virtual time. */
  public Strand start(Thread.Builder.OfPlatform thread, Runnable body) {
    Strand strand = new Strand(thread, body);
    strand.thread.start();
    strands.add(strand);
    return strand;
  }

  public long nextDue() {
    long next = Timeline.NEVER;
    for (Strand strand : strands) {
      next = Math.min(next, strand.dueAt());
    }
    return next;
  }

  public void resumeDue() {
    for (Strand strand : strands.isEmpty() ? List.<Strand>of() : List.copyOf(strands)) {
      if (!strand.hasEnded && strand.dueAt() <= timeline.now()) {
        strand.resume();
      }
    }
  }

  /** One thread. */
  public final class Strand {
    private final Thread thread;
    private final Semaphore turn = new Semaphore(0);
    private final Semaphore turnEnded = new Semaphore(0);
    private final Chance.Topic waking = chance.unsharedTopic(Choice.THREAD_WAKES, "", started++);
    private BooleanSupplier isOver = () -> true;
    private long deadline = Timeline.NEVER;
    private long wakesAt = Timeline.NEVER;
    private boolean hasEnded;

    private Strand(Thread.Builder.OfPlatform builder, Runnable body) {
      thread =
          builder
              .daemon()
              .unstarted(
                  () -> {
                    turn.acquireUninterruptibly();
                    try {
                      body.run();
                    } finally {
                      hasEnded = true;
                      turnEnded.release();
                    }
                  });
    }

    /** On its own thread. It may return early, as a real wait may. */
    public void await(BooleanSupplier condition, long until) {
      isOver = condition;
      deadline = until;
      wakesAt = until <= timeline.now() ? until : Timeline.NEVER;
      turnEnded.release();
      turn.acquireUninterruptibly();
    }

    /** Runs it to its end, which it must have been told to make for. */
    public void finish() {
      while (!hasEnded) {
        resume();
      }
    }

    private long dueAt() {
      if (wakesAt == Timeline.NEVER && (deadline <= timeline.now() || isOver.getAsBoolean())) {
        wakesAt = timeline.in(waking.delay("a worker thread", WAKING, true));
      }
      return wakesAt != Timeline.NEVER ? wakesAt : deadline;
    }

    private void resume() {
      Strand outer = running;
      running = this;
      turn.release();
      turnEnded.acquireUninterruptibly();
      running = outer;
      if (hasEnded) {
        strands.remove(this);
      }
    }
  }
}
