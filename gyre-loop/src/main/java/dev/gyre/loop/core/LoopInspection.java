package dev.gyre.loop.core;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.GuestStack;
import dev.gyre.loop.observe.Hold;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.PollCounts;
import dev.gyre.loop.observe.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens the loop to diagnostic tools, as far as {@link Inspection} says. */
final class LoopInspection implements Inspection {
  /** The key of a loop local. */
  private static final Object REQUEST = new Object();

  private final Core core;

  LoopInspection(Core core) {
    this.core = core;
  }

  @Override
  public void attach(LoopObserver observer) {
    core.turn.checkOpen();
    core.observation.attach(observer);
  }

  @Override
  public void detach(LoopObserver observer) {
    core.observation.detach(observer);
  }

  @Override
  public boolean isObserved() {
    return core.observation.observer != null;
  }

  @Override
  public long nanoTime() {
    return core.backend.peekNanoTime();
  }

  @Override
  public long idleNanos() {
    return core.phases.idleNanos();
  }

  @Override
  public PollCounts pollCounts() {
    return core.phases.counts();
  }

  @Override
  public Thread turnHolder() {
    return core.turn.holder();
  }

  @Override
  public int openHandles() {
    return core.liveness.openHandleCount();
  }

  @Override
  public List<Hold> holds() {
    core.turn.check();
    List<Hold> holds = new ArrayList<>();
    for (PoolRequest<?> job : core.liveness.poolRequests()) {
      holds.add(new Hold(Hold.Kind.POOL_JOB, job, false, job.cause()));
    }
    holds.addAll(
        Collections.nCopies(
            core.liveness.otherRequests(),
            new Hold(Hold.Kind.TRANSFER, "a write or transfer in flight", false, null)));
    for (Registration open : core.liveness.registrations()) {
      if (open.isActive() && open.hasRef()) {
        holds.add(new Hold(Hold.Kind.HANDLE, open.handle, open.repeats, open.cause));
      }
    }
    for (TimerEntry timeout : core.timers.referenced()) {
      holds.add(new Hold(Hold.Kind.TIMEOUT, timeout, timeout.isInterval, timeout.cause));
    }
    for (ImmediateEntry immediate : core.immediates.referenced()) {
      holds.add(new Hold(Hold.Kind.IMMEDIATE, immediate, false, immediate.cause));
    }
    return holds;
  }

  @Override
  public @Nullable Site site() {
    return core.observation.site();
  }

  @Override
  public List<Site> sitesOf(List<StackTraceElement> frames) {
    return core.observation.sitesOf(frames);
  }

  @Override
  public List<Hold> suspended() {
    core.turn.check();
    return core.coroutines
        .newestFirst()
        .filter(
            each ->
                each.state == Coroutine.State.AWAITING || each.state == Coroutine.State.SET_ASIDE)
        .map(
            each ->
                new Hold(
                    Hold.Kind.ASYNC_FUNCTION,
                    each,
                    false,
                    new Cause(0, CallbackKind.PROMISE_JOB, each.site())))
        .toList()
        .reversed();
  }

  @Override
  public String loopName() {
    return core.name();
  }

  @Override
  public void serve(String request, Runnable handler) {
    core.locals.runWith(core.locals.with(REQUEST, request), handler);
  }

  @Override
  public @Nullable String serving() {
    return (String) core.locals.get(REQUEST);
  }

  @Override
  public void announceSignal(String name) {
    LoopObserver observer = core.observation.observer;
    if (observer != null) {
      observer.signalled(name);
    }
  }

  @Override
  public @Nullable GuestStack guest() {
    return core.observation.guest;
  }

  @Override
  public void setGuest(@Nullable GuestStack guest) {
    core.observation.guest = guest;
  }
}
