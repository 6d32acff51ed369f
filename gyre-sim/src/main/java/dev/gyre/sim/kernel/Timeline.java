package dev.gyre.sim.kernel;

import static java.util.Objects.requireNonNull;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Virtual time, in nanoseconds from 0, and what is to happen when. All hosts share it. */
public final class Timeline {
  public static final long NEVER = Long.MAX_VALUE;

  /** About 146 years. Anything later never comes, which keeps sums from overflowing. */
  public static final long HORIZON = Long.MAX_VALUE / 2;

  private static final long LEAST_NANOS_PER_READ = 25;
  private static final long READS_PER_EXTRA_NANO = 8;

  private final PriorityQueue<Happening> agenda = new PriorityQueue<>();
  private long now;
  private long scheduled;
  private long readsInARow;

  /** Something on the agenda. Those of one moment keep their order. */
  static final class Happening implements Comparable<Happening> {
    private final long time;
    private final long order;
    private @Nullable Runnable action;

    private Happening(long time, long order, Runnable action) {
      this.time = time;
      this.order = order;
      this.action = action;
    }

    void cancel() {
      action = null;
    }

    @Override
    public int compareTo(Happening other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  public long now() {
    return now;
  }

  /**
   * Reads the clock as a program does, which takes time. Each read in a row takes longer than the
   * last, so that a busy wait for a second ends after some 130,000, and one for an hour after 8
   * million, while a callback that merely arms many timers is hardly slowed.
   */
  public long read() {
    now += LEAST_NANOS_PER_READ + readsInARow++ / READS_PER_EXTRA_NANO;
    return now;
  }

  /** Ends a row of reads, by a stretch of work. */
  public void spend(long nanos) {
    now += nanos;
    readsInARow = 0;
  }

  public void jumpTo(long time) {
    now = Math.max(now, time);
  }

  /** The moment that is {@code nanos} from now. */
  public long in(long nanos) {
    return nanos >= HORIZON - now ? NEVER : now + nanos;
  }

  /** When the next thing on the agenda happens. */
  public long next() {
    Happening first = agenda.peek();
    while (first != null && first.action == null) {
      agenda.remove();
      first = agenda.peek();
    }
    return first == null ? NEVER : first.time;
  }

  public void runDue() {
    while (next() <= now) {
      requireNonNull(agenda.remove().action).run();
    }
  }

  Happening after(long nanos, Runnable action) {
    return at(in(nanos), action);
  }

  Happening at(long time, Runnable action) {
    Happening happening = new Happening(time, scheduled++, action);
    agenda.add(happening);
    return happening;
  }
}
