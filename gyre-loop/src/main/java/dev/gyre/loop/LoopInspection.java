package dev.gyre.loop;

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
  private final EventLoop loop;

  LoopInspection(EventLoop loop) {
    this.loop = loop;
  }

  @Override
  public void attach(LoopObserver observer) {
    loop.turn.checkOpen();
    loop.observation.attach(observer);
  }

  @Override
  public void detach(LoopObserver observer) {
    loop.observation.detach(observer);
  }

  @Override
  public boolean isObserved() {
    return loop.observation.observer != null;
  }

  @Override
  public long nanoTime() {
    return loop.backend.peekNanoTime();
  }

  @Override
  public long idleNanos() {
    return loop.phases.idleNanos();
  }

  @Override
  public PollCounts pollCounts() {
    return loop.phases.counts();
  }

  @Override
  public Thread turnHolder() {
    return loop.turn.holder();
  }

  @Override
  public int openHandles() {
    return loop.liveness.openHandleCount();
  }

  @Override
  public List<Hold> holds() {
    loop.turn.check();
    List<Hold> holds = new ArrayList<>();
    for (PoolRequest<?> job : loop.liveness.poolRequests()) {
      holds.add(new Hold(job, false, job.cause()));
    }
    holds.addAll(
        Collections.nCopies(
            loop.liveness.otherRequests(), new Hold("a write or transfer in flight", false, null)));
    for (Handle handle : loop.liveness.openHandles()) {
      if (handle.isActive() && handle.hasRef()) {
        holds.add(new Hold(handle, handle instanceof Timer timer && timer.repeats(), handle.cause));
      }
    }
    for (Timeout timeout : loop.timers.referenced()) {
      holds.add(new Hold(timeout, timeout.isInterval, timeout.cause));
    }
    for (Immediate immediate : loop.immediates.referenced()) {
      holds.add(new Hold(immediate, false, immediate.cause));
    }
    return holds;
  }

  @Override
  public @Nullable Site site() {
    return loop.observation.site();
  }

  @Override
  public @Nullable GuestStack guest() {
    return loop.observation.guest;
  }

  @Override
  public void setGuest(@Nullable GuestStack guest) {
    loop.observation.guest = guest;
  }
}
