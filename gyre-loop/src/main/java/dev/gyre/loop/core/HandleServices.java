package dev.gyre.loop.core;

import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.spi.HandleHost;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens the core to handles, as far as {@link HandleHost} says. */
record HandleServices(Core core) implements HandleHost {
  @Override
  public Backend backend() {
    return core.backend;
  }

  @Override
  public void checkThread() {
    core.turn.check();
  }

  @Override
  public Backend backendForOpening() {
    core.turn.check();
    if (core.turn.isClosing()) {
      throw new IllegalStateException("The event loop is closed");
    }
    return core.backend;
  }

  @Override
  public boolean isClosing() {
    return core.turn.isClosing();
  }

  @Override
  public Runnable bind(Runnable callback) {
    core.turn.check();
    return core.locals.bind(callback);
  }

  @Override
  public <T extends @Nullable Object> Consumer<T> bind(Consumer<T> callback) {
    core.turn.check();
    return core.locals.bind(callback);
  }

  @Override
  public void invoke(Runnable callback) {
    core.dispatcher.invoke(CallbackKind.DELIVERY, callback);
  }

  @Override
  public void inPendingPhase(Runnable callback) {
    core.phases.pending.add(core.observation.caused(CallbackKind.PENDING, callback));
  }

  @Override
  public void inClosePhase(Runnable callback) {
    core.phases.closing.add(core.observation.caused(CallbackKind.CLOSE, callback));
  }

  @Override
  public void requestStarted() {
    core.liveness.adjustRequests(1);
  }

  @Override
  public void requestFinished() {
    core.liveness.adjustRequests(-1);
  }

  @Override
  public boolean post(Runnable task) {
    try {
      core.inbox.postBeyondLimit(task);
      return true;
    } catch (RejectedExecutionException _) {
      return false;
    }
  }

  @Override
  public void atClose(Runnable release) {
    core.releases.add(release);
  }

  @Override
  public void notAtClose(Runnable release) {
    core.releases.remove(release);
  }
}
