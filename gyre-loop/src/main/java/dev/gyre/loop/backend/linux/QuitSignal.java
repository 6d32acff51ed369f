package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;

import java.io.File;
import java.util.concurrent.locks.LockSupport;

/**
 * Hears SIGQUIT, for which HotSpot runs no Java handler. Java code cannot run inside a native one,
 * so the handler is libc's sigignore: it leaves a mark, the signal's being ignored, that a thread
 * finds.
 */
final class QuitSignal {
  private static final CFunction SIGACTION = CFunction.returningInt("sigaction");
  private static final CFunction SIGNAL = CFunction.returningLong("signal");
  private static final CFunction SIGIGNORE = CFunction.returningInt("sigignore");
  private static final CFunction KILL = CFunction.returningInt("kill");
  private static final int SIGQUIT = 3;
  private static final long SIG_IGN = 1;
  private static final int SIGACTION_SIZE = 256;
  private static final long LOOK_EVERY_NANOS = 50_000_000;

  private final NativeBuffer jvmHandler = NativeBuffer.allocate(SIGACTION_SIZE);
  private final long pid = ProcessHandle.current().pid();
  private final Runnable action;
  private final Thread thread =
      Thread.ofPlatform().daemon().name("gyre-sigquit").unstarted(this::watch);
  private volatile boolean stopped;

  private QuitSignal(Runnable action) {
    this.action = action;
  }

  static Runnable take(Runnable action) {
    QuitSignal taken = new QuitSignal(action);
    check(SIGACTION.call(SIGQUIT, 0, taken.jvmHandler.address()), "sigaction");
    arm();
    taken.thread.start();
    return taken::stop;
  }

  /** Returns whether the signal has come since the last call. One exchange, so none is missed. */
  private static boolean arm() {
    return SIGNAL.call(SIGQUIT, SIGIGNORE.address()) == SIG_IGN;
  }

  private void watch() {
    while (pause()) {
      if (!arm()) {
        continue;
      }
      if (isToolAttaching()) {
        giveBack();
        KILL.call(pid, SIGQUIT);
        pause();
        arm();
      } else {
        action.run();
      }
    }
  }

  /** jcmd and its kin leave this file, and then send the signal to make the JVM look for it. */
  private boolean isToolAttaching() {
    String name = ".attach_pid" + pid;
    return new File("/proc/self/cwd", name).exists() || new File("/tmp", name).exists();
  }

  private boolean pause() {
    LockSupport.parkNanos(LOOK_EVERY_NANOS);
    return !stopped;
  }

  private void stop() {
    stopped = true;
    LockSupport.unpark(thread);
    try {
      thread.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    giveBack();
  }

  private void giveBack() {
    SIGACTION.call(SIGQUIT, jvmHandler.address(), 0);
  }
}
