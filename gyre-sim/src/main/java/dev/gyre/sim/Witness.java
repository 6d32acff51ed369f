package dev.gyre.sim;

import dev.gyre.loop.ContextCarrier;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.GuestStack;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.PoolJob;
import dev.gyre.loop.observe.Site;
import dev.gyre.sim.choice.Dice;
import dev.gyre.sim.choice.Journal;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a run's {@link Journal} what one loop does, and at which of the program's lines. */
final class Witness implements LoopObserver, Journal.Lines {
  /** Beside the ordinals of the kinds of callback. */
  private static final int JOB = -1;

  private final Journal journal;
  private final Inspection loop;
  private final long number;
  private final String where;
  private final IdentityHashMap<Cause, Site> origins = new IdentityHashMap<>();
  private boolean watchesGuest;
  private int depth;

  /** {@code where} follows the name of each step, and may be empty. */
  Witness(Journal journal, Inspection loop, long number, String where) {
    this.journal = journal;
    this.loop = loop;
    this.number = number;
    this.where = where;
    journal.add(this);
  }

  /** Java's callbacks show no line until they schedule something, so each takes along its own. */
  static ContextCarrier<@Nullable Site> carrier(Journal journal) {
    return new ContextCarrier<@Nullable Site>() {
      @Override
      public @Nullable Site capture() {
        return journal.running();
      }

      @Override
      public Runnable install(@Nullable Site handedOverAt) {
        if (handedOverAt != null && handedOverAt.file().endsWith(".java")) {
          journal.entered(handedOverAt, false);
        }
        return () -> {};
      }
    };
  }

  @Override
  public @Nullable Site running() {
    GuestStack guest = loop.guest();
    return guest != null ? guest.siteOutsidePackages() : loop.site();
  }

  @Override
  public @Nullable Site originOf(PoolJob job) {
    return origins.get(job.cause());
  }

  @Override
  public @Nullable String textOf(Site site) {
    GuestStack guest = loop.guest();
    return guest == null ? null : guest.lineOf(site);
  }

  @Override
  public Interest interestIn(CallbackKind kind) {
    return kind.isMicrotask() ? Interest.NONE : Interest.CAUSE;
  }

  @Override
  public void scheduled(Cause cause) {
    Site site = journal.detail == Journal.Detail.ALL ? journal.here() : null;
    if (site != null) {
      origins.put(cause, site);
    }
  }

  @Override
  public void runStarted() {
    GuestStack guest = loop.guest();
    if (guest != null && !watchesGuest && journal.detail == Journal.Detail.ALL) {
      watchesGuest = true;
      guest.watchEntries(site -> journal.entered(site, false));
    }
  }

  @Override
  public void runEnded() {
    journal.end();
  }

  @Override
  public void resumed(Supplier<@Nullable Site> await) {
    Site site = journal.detail == Journal.Detail.ALL ? await.get() : null;
    if (site != null) {
      journal.entered(site, true);
    }
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // A seed names a run of one version only.
  public void callbackStarted(CallbackKind kind, @Nullable Cause cause, @Nullable Object subject) {
    if (depth++ == 0 && !kind.isMicrotask()) {
      begin(kind.ordinal(), cause, () -> wordsFor(kind, subject));
    }
  }

  @Override
  public void callbackEnded() {
    depth--;
  }

  @Override
  public void jobStarted(PoolJob job, int thread) {
    begin(JOB, job.cause(), () -> "'" + job + "' takes effect on the pool");
  }

  private void begin(int kind, @Nullable Cause cause, Supplier<String> what) {
    long identity = Dice.mix(Dice.mix(number, kind), cause == null ? 0 : cause.id());
    journal.begin(
        this, loop.nanoTime(), identity, kind == JOB, () -> what.get() + where, origins.get(cause));
  }

  private static String wordsFor(CallbackKind kind, @Nullable Object subject) {
    return switch (kind) {
      case MAIN -> "the main script runs";
      case TIMER -> "a timer fires";
      case IMMEDIATE -> "an immediate runs";
      case IO -> (subject == null ? "a socket" : subject) + " has an event";
      case POOL -> "the result of '" + subject + "' arrives";
      case CLOSE -> "a handle closes";
      case POSTED -> "a task or a message arrives";
      default -> "a callback runs";
    };
  }
}
