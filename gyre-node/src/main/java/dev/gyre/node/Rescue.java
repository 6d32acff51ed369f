package dev.gyre.node;

import dev.gyre.node.engine.Interrupter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Keeps time from outside the loop, whose own timers stand still while JavaScript is busy. */
final class Rescue {
  /** A loop that gets to a posted task within this time is not stuck. */
  private static final Duration PATIENCE = Duration.ofMillis(100);

  private Rescue() {}

  static void limit(CompletableFuture<?> result, Duration timeout) {
    watch(
        () -> {
          try {
            result.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
          } catch (TimeoutException _) {
            result.completeExceptionally(
                new TimeoutException(
                    "JavaScript gave no result within " + timeout.toMillis() + " ms"));
          } catch (ExecutionException | RuntimeException _) {
            // It ended in time, and its caller hears how.
          }
        });
  }

  /** Interrupts JavaScript, when {@code mayStop} says so, until {@code freed} is counted down. */
  static void free(Interrupter interrupter, CountDownLatch freed, BooleanSupplier mayStop) {
    watch(
        () -> {
          while (!freed.await(PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
            interrupter.interruptIf(() -> freed.getCount() > 0 && mayStop.getAsBoolean());
          }
        });
  }

  private interface Wait {
    void run() throws InterruptedException;
  }

  private static void watch(Wait wait) {
    Thread.ofVirtual()
        .name("gyre-node-timeout")
        .start(
            () -> {
              try {
                wait.run();
              } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
              }
            });
  }
}
