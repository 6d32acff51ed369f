package dev.gyre.node.jvm;

import dev.gyre.loop.process.wiring.FatalSignals;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;

/** Ties a child JVM's life to its host's, and to nothing else. */
public final class Lifeline {
  /** For a runtime to free what it holds, such as processes. */
  private static final Duration LAST_WORDS = Duration.ofMillis(300);

  private Lifeline() {}

  /** The host holds the other end of standard input, and the system closes that however it dies. */
  public static void hold() {
    Thread.setDefaultUncaughtExceptionHandler(
        (_, failure) -> {
          try {
            failure.printStackTrace(System.err);
          } finally {
            Runtime.getRuntime().halt(HeapExhaustion.caused(failure) ? ChildJvm.OUT_OF_MEMORY : 1);
          }
        });
    // A terminal or a service manager signals the whole group, and a host that is shutting down
    // still has calls to finish.
    FatalSignals.outlive();
    Thread.ofPlatform()
        .name("gyre-lifeline")
        .daemon(false)
        .start(
            () -> {
              try {
                System.in.transferTo(OutputStream.nullOutputStream());
                Thread.sleep(LAST_WORDS);
              } catch (IOException | InterruptedException _) {
                // It ends all the same.
              } finally {
                Runtime.getRuntime().halt(1);
              }
            });
  }
}
