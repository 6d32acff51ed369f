package dev.gyre.loop.process.wiring;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.door.LoopDoor;
import java.util.Map;

/**
 * For a command that owns the JVM: lets the signals that the JVM turns into an exit code really end
 * the process while nobody listens for them, so that its parent sees the signal.
 */
public final class FatalSignals {
  static final Map<String, Integer> NUMBERS = Map.of("SIGHUP", 1, "SIGINT", 2, "SIGTERM", 15);
  private static final int EXIT_CODE_BASE = 128;

  private FatalSignals() {}

  /** The kernel ends the process. No shutdown hook runs. */
  public static void endAtOnce() {
    NUMBERS.keySet().forEach(SignalTable::leaveToKernel);
  }

  /**
   * For a process that its parent ends. Unlike ignoring them, this is not handed on to children.
   */
  public static void outlive() {
    NUMBERS.keySet().forEach(signal -> SignalTable.whenUnheard(signal, () -> {}));
  }

  /** The shutdown hooks run first. A back end with no system calls then exits as the JVM would. */
  public static void endAfterShutdownHooks(EventLoop loop) {
    Backend backend = LoopDoor.forHandles(loop).backend();
    NUMBERS.forEach(
        (signal, number) ->
            SignalTable.whenUnheard(
                signal,
                () -> {
                  SignalTable.leaveToKernel(signal);
                  if (backend.reachesLibc()) {
                    backend.system("raise").raiseAtExit(number);
                  }
                  System.exit(EXIT_CODE_BASE + number);
                }));
  }
}
