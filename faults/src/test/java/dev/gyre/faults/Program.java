package dev.gyre.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A running program. Servers print their port first, and their tallies at the end. */
final class Program implements AutoCloseable {
  /** Its death ends every wait of a test that would hang. */
  private static final long LIFETIME_SECONDS = Subject.sized(Fault.LIMIT_SECONDS - 60, 100);

  final Process process;
  private final CompletableFuture<List<String>> errorOutput;

  Program(Process process) {
    this.process = process;
    errorOutput =
        CompletableFuture.supplyAsync(
            () -> process.errorReader().lines().toList(), Thread::startVirtualThread);
    var _ =
        process
            .onExit()
            .orTimeout(LIFETIME_SECONDS, TimeUnit.SECONDS)
            .whenComplete((_, _) -> kill());
  }

  int port() throws IOException {
    String line = process.inputReader().readLine();
    assertThat(line).withFailMessage(() -> "It did not start: " + errors()).isNotNull();
    return Integer.parseInt(line);
  }

  /** Sends SIGTERM, and returns the rest of the output. */
  List<String> terminate() throws InterruptedException {
    process.toHandle().destroy();
    return output();
  }

  /** Waits for a clean end. */
  List<String> output() throws InterruptedException {
    List<String> lines = process.inputReader().lines().toList();
    assertThat(process.waitFor()).as("exit code, after %s and %s", lines, errors()).isZero();
    assertThat(errors()).as("standard error").isEmpty();
    return lines;
  }

  List<String> errors() {
    return errorOutput.join();
  }

  @Override
  public void close() {
    boolean hadEnded = !process.isAlive();
    kill();
    process.onExit().join();
    if (!hadEnded || process.exitValue() != 0) {
      // What a test that failed will want to know.
      errors().forEach(System.err::println);
    }
  }

  private void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
  }
}
