package dev.gyre.loop.core;

import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.spi.GuestHost;
import dev.gyre.loop.spi.GuestJobs;

/** Opens the core to a guest language, as far as {@link GuestHost} says. */
record GuestServices(Core core) implements GuestHost {
  @Override
  public void join(GuestJobs guest) {
    core.dispatcher.addGuest(guest);
    core.observation.isEngine = guest.engineClasses();
  }

  @Override
  public void leave(GuestJobs guest) {
    core.dispatcher.removeGuest(guest);
  }

  @Override
  public void runMain(Runnable script) {
    core.turn.checkOpen();
    core.observation.runStarted();
    try {
      core.dispatcher.call(CallbackKind.MAIN, null, null, script);
    } catch (Dispatcher.Fatal fatal) {
      throw fatal.rethrowCause();
    } finally {
      core.observation.runEnded();
    }
  }

  @Override
  public boolean isLoopThread() {
    return core.turn.isMine();
  }

  @Override
  public boolean isInAsyncFunction() {
    return core.turn.isMine() && core.coroutines.anyRunning();
  }
}
