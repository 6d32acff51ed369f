package dev.gyre.trace.timeline;

import static dev.gyre.trace.timeline.Span.NONE;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.GuestStack;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.observe.PoolJob;
import dev.gyre.loop.observe.Site;
import dev.gyre.trace.timeline.Origin.Link;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a loop does into spans. One lock orders the loop's events with the pool's, and is
 * never held while the program runs, so a blocked loop can be read.
 */
public final class Recorder implements LoopObserver {
  private final Inspection loop;
  private final long began;
  private final SpanLog log;
  private final Names names = new Names();

  /** Innermost first. */
  private final Deque<Span> open = new ArrayDeque<>();

  private final Map<Integer, Span> jobsByThread = new HashMap<>();

  /** Weak, because the loop does not say when a callback is cancelled. */
  private final Map<Cause, Origin> origins = new WeakHashMap<>();

  private @Nullable Origin guestJobsOrigin;
  private boolean inEmptyDrain;
  private long nextId;
  private long iterations;
  private long iteration;
  private Phase phase = Phase.MAIN;
  private long timerDeadline = NONE;

  /** It keeps the latest {@code limit} spans, and those still running. */
  public Recorder(Inspection loop, int limit) {
    this.loop = loop;
    began = loop.nanoTime();
    log = new SpanLog(limit);
  }

  /** Nanoseconds since the recording began, on the back end's clock. */
  public long now() {
    return loop.nanoTime() - began;
  }

  public synchronized Recording recording() {
    List<Span> running = new ArrayList<>(open);
    running.addAll(jobsByThread.values());
    return log.recording(running, now());
  }

  @Override
  public synchronized void runEnded() {
    endWhile(_ -> true);
    iteration = 0;
    phase = Phase.MAIN;
  }

  @Override
  public synchronized void iterationStarted() {
    runEnded();
    iteration = ++iterations;
    begin(SpanKind.ITERATION, SpanKind.ITERATION.title, NONE, null);
  }

  @Override
  public synchronized void phaseStarted(Phase started) {
    endWhile(span -> span.kind() != SpanKind.ITERATION);
    phase = started;
    begin(SpanKind.PHASE, names.of(started), NONE, null);
  }

  @Override
  public synchronized void waitStarted(long timeoutNanos) {
    // Waiting for ever is a timeout that is negative, or so long that the sum is.
    long due = timeoutNanos < 0 ? NONE : Math.max(NONE, now() + timeoutNanos);
    begin(SpanKind.WAIT, timeoutNanos == 0 ? "Poll, no wait" : SpanKind.WAIT.title, due, null);
  }

  @Override
  public synchronized void waitEnded() {
    endWhile(span -> span.kind() == SpanKind.WAIT);
  }

  @Override
  public synchronized void timerDue(long deadline) {
    timerDeadline = Math.max(0, deadline - began);
  }

  @Override
  public synchronized void callbackStarted(
      CallbackKind callback, @Nullable Cause cause, @Nullable Object subject) {
    SpanKind kind = SpanKind.of(callback);
    if (kind == SpanKind.DRAIN) {
      beginDrain();
      return;
    }
    Origin origin = kind == SpanKind.DELIVERY ? originHere(null) : origins.get(cause);
    String name = isInternalStep(kind, origin) ? Names.INTERNAL_STEP : names.of(kind, subject);
    Span span = begin(kind, name, kind == SpanKind.TIMER ? timerDeadline : NONE, origin);
    if (kind == SpanKind.TIMER && cause != null) {
      origins.put(cause, new Origin(Link.REPEAT, span.id(), span.start(), nextId, span.site()));
    }
  }

  @Override
  public synchronized void callbackEnded() {
    Span span = open.peek();
    if (inEmptyDrain) {
      inEmptyDrain = false;
    } else if (span != null && span.kind().isCallback()) {
      long now = now();
      log.add(open.pop().endedAt(now));
      if (guestJobsOrigin == null && guestHasJobs()) {
        guestJobsOrigin = new Origin(Link.NOTICED, span.id(), now, nextId, null);
      }
    }
  }

  @Override
  public Interest interestIn(CallbackKind kind) {
    return Interest.SITE;
  }

  @Override
  public synchronized void scheduled(Cause cause) {
    origins.put(cause, originHere(cause.site()));
  }

  @Override
  public synchronized void jobStarted(PoolJob job, int thread) {
    Span.Place place = new Span.Place(thread, 0, 0, Phase.MAIN);
    String name = names.of(SpanKind.JOB, job);
    Origin origin = origins.get(job.cause());
    jobsByThread.put(
        thread, new Span(nextId++, SpanKind.JOB, name, place, now(), NONE, NONE, origin));
  }

  @Override
  public synchronized void jobEnded(PoolJob job, int thread) {
    Span span = jobsByThread.remove(thread);
    if (span != null) {
      long now = now();
      log.add(span.endedAt(now));
      origins.replace(job.cause(), new Origin(Link.JOB, span.id(), now, nextId, span.site()));
    }
  }

  /** Without a site of its own, what is scheduled takes that of the running callback. */
  private Origin originHere(@Nullable Site own) {
    Span running = open.peek();
    Span by = running != null && running.kind().isCallback() ? running : null;
    Site site = own != null ? names.of(own) : by == null ? null : by.site();
    Link link = own != null ? Link.DIRECT : Link.ON_BEHALF;
    return new Origin(link, by == null ? NONE : by.id(), now(), nextId, site);
  }

  /** The loop offers a guest a drain after every callback, and most have nothing to run. */
  private void beginDrain() {
    inEmptyDrain = !guestHasJobs();
    if (!inEmptyDrain) {
      begin(SpanKind.DRAIN, SpanKind.DRAIN.title, NONE, guestJobsOrigin);
    }
    guestJobsOrigin = null;
  }

  /** Beside a guest, Java's promise jobs are how Gyre's own calls advance. */
  private boolean isInternalStep(SpanKind kind, @Nullable Origin origin) {
    return kind == SpanKind.PROMISE
        && loop.guest() != null
        && (origin == null || origin.link() == Link.ON_BEHALF);
  }

  private boolean guestHasJobs() {
    GuestStack guest = loop.guest();
    return guest != null && guest.hasJobs();
  }

  private Span begin(SpanKind kind, String name, long due, @Nullable Origin origin) {
    Span.Place place = new Span.Place(NONE, open.size(), iteration, phase);
    Span span = new Span(nextId++, kind, name, place, now(), NONE, due, origin);
    open.push(span);
    return span;
  }

  private void endWhile(Predicate<Span> isOver) {
    long now = now();
    while (!open.isEmpty() && isOver.test(open.element())) {
      log.add(open.pop().endedAt(now));
    }
  }
}
