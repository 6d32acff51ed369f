package dev.gyre.faults;

import static dev.gyre.faults.Fault.NO_TIMEOUT;
import static dev.gyre.faults.Subject.sized;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** What reaches a server from outside its sockets: signals, and a wall clock that jumps. */
class SignalsTest {
  private static final int SIGWINCH = 28;
  private static final int DELAY = 10;
  private static final int WAITS = sized(500, 40);

  @SuppressWarnings("restricted")
  private static final MethodHandle TGKILL =
      Linker.nativeLinker()
          .downcallHandle(
              Linker.nativeLinker().defaultLookup().findOrThrow("tgkill"),
              FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT));

  @Fault
  void everyRequestThatCameBeforeSigtermIsAnswered(Subject subject) throws Exception {
    int threads = sized(64, 16);
    var loaded = new CountDownLatch(sized(5000, 200));
    try (var server = subject.launch("Web", NO_TIMEOUT).start()) {
      int port = server.port();
      int answered =
          Crowd.inParallel(
              threads + 1,
              number -> {
                if (number < threads) {
                  return untilRefused(port, "/after/" + (1 + number), loaded);
                }
                loaded.await();
                server.process.toHandle().destroy();
                return 0;
              });
      subject.report("SIGTERM under load: %,d requests answered", answered);
      assertThat(server.output()).containsExactly("requests " + answered);
    }
  }

  @Fault
  void interruptedCallsLoseNothingAndNoTimerIsEarly(Subject subject) throws Exception {
    try (var server = subject.launch("Web", NO_TIMEOUT).start();
        var client = new Client(server.port())) {
      client.get("/open");
      int signals = 0;
      for (int i = 0; i < WAITS; i++) {
        long start = System.nanoTime();
        client.send(Client.request("/after/" + DELAY) + Client.request("/open"));
        signals += interruptEveryThread(server);
        assertAnsweredInTime(client, start);
        signals += interruptEveryThread(server);
        assertThat(client.response()).isEqualTo("opened");
      }
      subject.report("%,d signals during %d timers", signals, WAITS);
      assertThat(Integer.parseInt(client.get("/signals"))).isPositive();
      client.socket.close();
      server.terminate();
    }
  }

  /** libfaketime moves the clock of that one process. */
  @Fault
  void aJumpOfTheWallClockMovesNoTimer(Subject subject, @TempDir Path folder) throws Exception {
    Optional<Path> library = fakeTime();
    boolean isRequired = Subject.FULL || System.getenv("GYRE_REQUIRE_TOOLS") != null;
    assumeTrue(library.isPresent() || isRequired, "libfaketime is not installed");
    Path offset = Files.writeString(folder.resolve("offset"), "+0");
    Map<String, String> variables =
        Map.of(
            "LD_PRELOAD", library.orElseThrow().toString(),
            "FAKETIME_TIMESTAMP_FILE", offset.toString(),
            "FAKETIME_NO_CACHE", "1",
            "FAKETIME_DONT_FAKE_MONOTONIC", "1",
            "FAKETIME_FORCE_MONOTONIC_FIX", "0",
            "NO_FAKE_STAT", "1");
    try (var server = subject.launch("Web", NO_TIMEOUT).variables(variables).start();
        var client = new Client(server.port())) {
      for (int i = 0; i < WAITS; i++) {
        int days = i % 2 == 0 ? 30 : -30;
        long start = System.nanoTime();
        client.send(Client.request("/after/" + DELAY));
        Path next = Files.writeString(folder.resolve("next"), "%+dd".formatted(days));
        Files.move(next, offset, StandardCopyOption.ATOMIC_MOVE);
        assertAnsweredInTime(client, start);
        long ahead = Long.parseLong(client.get("/clock")) - System.currentTimeMillis();
        assertThat(Math.round(ahead / (double) Duration.ofDays(1).toMillis())).isEqualTo(days);
      }
      client.socket.close();
      server.terminate();
    }
  }

  private static void assertAnsweredInTime(Client client, long start) throws IOException {
    assertThat(client.response()).isEqualTo("Later");
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(DELAY));
  }

  /** A connection that the server has not read from may be closed or reset: it took no request. */
  private static int untilRefused(int port, String path, CountDownLatch loaded) {
    int answered = 0;
    try (var client = new Client(port)) {
      while (true) {
        assertThat(client.get(path)).isEqualTo("Later");
        answered++;
        loaded.countDown();
      }
    } catch (IOException _) {
      return answered;
    }
  }

  private static int interruptEveryThread(Program server) {
    List<String> threads = Footprint.threadsOf(server);
    int pid = (int) server.process.pid();
    int sent = 0;
    for (String thread : threads) {
      try {
        sent += (int) TGKILL.invokeExact(pid, Integer.parseInt(thread), SIGWINCH) == 0 ? 1 : 0;
      } catch (Throwable failure) {
        throw new AssertionError(failure);
      }
    }
    return sent;
  }

  private static Optional<Path> fakeTime() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("/usr/lib"))) {
      return folders
          .map(folder -> folder.resolve("faketime/libfaketimeMT.so.1"))
          .filter(Files::exists)
          .findFirst();
    }
  }
}
