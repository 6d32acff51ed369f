package dev.gyre.loop;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.Channel;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.internal.GuestJobs;
import dev.gyre.loop.internal.Services;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Inspection;
import dev.gyre.loop.observe.LoopObserver;
import dev.gyre.loop.process.Signal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens the loop's private parts to other packages, as far as {@link Services} says. */
final class LoopServices implements Services {
  private final EventLoop loop;
  private final Set<Runnable> owned = new LinkedHashSet<>();

  LoopServices(EventLoop loop) {
    this.loop = loop;
  }

  @Override
  public Backend backend() {
    return loop.backend;
  }

  @Override
  public void checkThread() {
    loop.turn.check();
  }

  @Override
  public boolean isLoopThread() {
    return loop.turn.isMine();
  }

  @Override
  public boolean isInAsyncFunction() {
    return loop.turn.isMine() && loop.coroutines.anyRunning();
  }

  @Override
  public boolean isClosing() {
    return loop.turn.isClosing();
  }

  @Override
  public Runnable bind(Runnable callback) {
    loop.turn.check();
    return loop.locals.bind(callback);
  }

  @Override
  public <T extends @Nullable Object> Consumer<T> bind(Consumer<T> callback) {
    loop.turn.check();
    return loop.locals.bind(callback);
  }

  @Override
  public void invoke(Runnable callback) {
    loop.dispatcher.invoke(CallbackKind.DELIVERY, callback);
  }

  @Override
  public void inPendingPhase(Runnable callback) {
    loop.phases.pending.add(loop.observation.caused(CallbackKind.PENDING, callback));
  }

  @Override
  public void inClosePhase(Runnable callback) {
    loop.phases.closing.add(loop.observation.caused(CallbackKind.CLOSE, callback));
  }

  @Override
  public void requestStarted() {
    loop.liveness.adjustRequests(1);
  }

  @Override
  public void requestFinished() {
    loop.liveness.adjustRequests(-1);
  }

  @Override
  public <T extends @Nullable Object> Promise<T> onPool(
      WorkKind kind, String call, @Nullable Object target, Callable<? extends T> work) {
    loop.turn.checkAccepting();
    return new PoolRequest<T>(loop, kind, call, target, work).submit();
  }

  @Override
  public void post(Runnable task) {
    loop.inbox.postBeyondLimit(task);
  }

  @Override
  public void own(Runnable release) {
    owned.add(release);
  }

  @Override
  public void disown(Runnable release) {
    owned.remove(release);
  }

  @Override
  public void addGuest(GuestJobs guest) {
    loop.dispatcher.addGuest(guest);
  }

  @Override
  public void removeGuest(GuestJobs guest) {
    loop.dispatcher.removeGuest(guest);
  }

  @Override
  public Inspection inspection() {
    return new LoopInspection(loop);
  }

  @Override
  public void runMain(Runnable script) {
    loop.turn.checkOpen();
    loop.observation.runStarted();
    try {
      loop.dispatcher.call(CallbackKind.MAIN, null, null, script);
    } catch (Dispatcher.Fatal fatal) {
      throw fatal.rethrowCause();
    } finally {
      loop.observation.runEnded();
    }
  }

  @Override
  public Handle keepAlive(Object purpose) {
    return new KeepAlive(loop, purpose);
  }

  @Override
  public void owns(Handle handle, Channel channel) {
    loop.observation.owns(handle, channel);
  }

  @Override
  public void signalled(Signal signal) {
    LoopObserver observer = loop.observation.observer;
    if (observer != null) {
      observer.signalled(signal);
    }
  }

  void releaseOwned() {
    List.copyOf(owned).forEach(Runnable::run);
    owned.clear();
  }
}
