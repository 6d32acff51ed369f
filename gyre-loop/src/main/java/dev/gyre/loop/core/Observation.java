package dev.gyre.loop.core;

import dev.gyre.loop.backend.Channel;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import dev.gyre.loop.observe.GuestStack;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.observe.Phase;
import dev.gyre.loop.observe.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The observers of a loop, and what the loop's parts call to tell them of something. */
public final class Observation {
  /** A callback in a queue, with the cause that its run will refer to. */
  record Caused(Runnable callback, Cause cause) implements Runnable {
    @Override
    public void run() {
      callback.run();
    }
  }

  /** All of them as one. Not volatile, because every callback reads it; see {@link #detach}. */
  @Nullable LoopObserver observer;

  volatile @Nullable GuestStack guest;

  /** Knows the classes that run guests, once one has joined. */
  volatile Predicate<String> isEngine = _ -> false;

  /** The program's line that last attached an observer. */
  private volatile @Nullable Site attacher;

  private final List<LoopObserver> attached = new ArrayList<>();
  private final Map<Channel, Registration> owners = new HashMap<>();

  /** Where the latest callback was scheduled, and the microtask after it that is running. */
  private @Nullable Site callbackSite;

  private @Nullable Site microtaskSite;
  private long causes;
  private boolean running;

  synchronized void attach(LoopObserver added) {
    attacher = CallerSite.find(isEngine);
    attached.add(added);
    combine();
    if (running) {
      added.runStarted();
    }
  }

  /** The loop may miss this for a while if another thread calls it, which does no harm. */
  synchronized void detach(LoopObserver removed) {
    attached.remove(removed);
    combine();
  }

  void runStarted() {
    running = true;
    LoopObserver told = observer;
    if (told != null) {
      told.runStarted();
    }
  }

  void runEnded() {
    running = false;
    LoopObserver told = observer;
    if (told != null) {
      told.runEnded();
    }
  }

  void iterationStarted() {
    LoopObserver told = observer;
    if (told != null) {
      told.iterationStarted();
    }
  }

  void phaseStarted(Phase phase) {
    LoopObserver told = observer;
    if (told != null) {
      told.phaseStarted(phase);
    }
  }

  void timerDue(long deadline) {
    LoopObserver told = observer;
    if (told != null) {
      told.timerDue(deadline);
    }
  }

  void running(CallbackKind kind, @Nullable Cause cause) {
    microtaskSite = cause == null ? null : cause.site();
    if (!kind.isMicrotask()) {
      callbackSite = microtaskSite;
    }
  }

  void loopClosed() {
    LoopObserver told;
    synchronized (this) {
      told = observer;
      attached.clear();
      combine();
    }
    if (told != null) {
      told.loopClosed();
    }
  }

  /** Announces that something is being scheduled, if anyone is interested. */
  @Nullable Cause cause(CallbackKind kind) {
    LoopObserver told = observer;
    return told == null ? null : announce(told, kind);
  }

  /** As {@link #cause}, for a queue that holds nothing but callbacks. */
  public Runnable caused(CallbackKind kind, Runnable callback) {
    Cause cause = cause(kind);
    return cause == null ? callback : new Caused(callback, cause);
  }

  @Nullable Site site() {
    GuestStack stack = guest;
    Site site = stack == null ? null : stack.site();
    return site != null ? site : CallerSite.find(isEngine);
  }

  List<Site> sitesOf(List<StackTraceElement> frames) {
    return OwnCode.mark(frames.stream().map(frame -> Site.of(frame, isEngine)).toList(), attacher);
  }

  /** Only a handle with a cause is kept, so that others cost no entry. */
  void noteOwner(Registration owner) {
    Channel channel = owner.channel();
    if (owner.cause != null && channel != null) {
      owners.put(channel, owner);
    }
  }

  void forgetOwner(Registration owner) {
    if (owner.cause != null) {
      owners.remove(owner.channel());
    }
  }

  @Nullable Registration ownerOf(Channel channel) {
    return owners.isEmpty() ? null : owners.get(channel);
  }

  private @Nullable Cause announce(LoopObserver told, CallbackKind kind) {
    LoopObserver.Interest interest = told.interestIn(kind);
    if (interest == LoopObserver.Interest.NONE) {
      return null;
    }
    Cause cause =
        new Cause(++causes, kind, interest == LoopObserver.Interest.SITE ? siteFor(kind) : null);
    told.scheduled(cause);
    return cause;
  }

  /**
   * What Gyre schedules in reply to an event, such as a call's next step, has that event's site.
   */
  private @Nullable Site siteFor(CallbackKind kind) {
    Site site = site();
    if (site != null || kind.isMicrotask()) {
      return site;
    }
    return microtaskSite != null ? microtaskSite : callbackSite;
  }

  private void combine() {
    LoopObserver all = null;
    for (LoopObserver next : attached) {
      all = all == null ? next : new ObserverPair(all, next);
    }
    observer = all;
  }
}
