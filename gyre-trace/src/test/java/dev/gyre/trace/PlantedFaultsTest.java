package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.WorkPool;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.io.TempDir;

/** Each fault lasts until it is found, so a finding can only have come while it lasted. */
class PlantedFaultsTest {
  private final CompletableFuture<Finding> found = new CompletableFuture<>();

  @LoopTest(simulated = false)
  void aBusyLoop(EventLoop loop) {
    Watchdog.attach(loop, found::complete);
    loop.setTimeout(this::spin, 1);
    loop.run();
    assertFound(Finding.Kind.BUSY_CALLBACK, "// spins");
    assertThat(found.join().phase()).contains(LoopPhase.TIMERS);
    assertThat(found.join().details()).anyMatch(line -> line.contains("PlantedFaultsTest.spin"));
  }

  @LoopTest(simulated = false)
  void aBusyLoopInAnAsyncFunctionAfterAnIdleSpell(EventLoop loop) {
    Watchdog.attach(loop, found::complete);
    loop.async(
        () -> {
          loop.delay(Duration.ofMillis(100)).await();
          spin();
        });
    loop.run();
    assertFound(Finding.Kind.BUSY_CALLBACK, "// spins");
  }

  @LoopTest(simulated = false)
  void aLongSynchronousRead(EventLoop loop, @TempDir Path folder) throws Exception {
    Path fifo = folder.resolve("fifo");
    assertThat(new ProcessBuilder("mkfifo", fifo.toString()).inheritIO().start().waitFor())
        .isZero();
    Watchdog.attach(
        loop,
        finding -> {
          found.complete(finding);
          write(fifo);
        });
    loop.setImmediate(() -> loop.files().sync().readString(fifo)); // reads
    loop.run();
    assertFound(Finding.Kind.SYNCHRONOUS_CALL, "// reads");
    assertThat(found.join().summary()).contains("SyncFiles.readString", "check phase");
  }

  @LoopTest(simulated = false)
  void endlessTicks(EventLoop loop) {
    Watchdog.attach(loop, found::complete);
    loop.setImmediate(() -> tick(loop));
    loop.run();
    assertFound(Finding.Kind.MICROTASK_CHAIN, "// ticks");
  }

  @LoopTest(simulated = false)
  void endlessAwaits(EventLoop loop) {
    Watchdog.attach(loop, found::complete);
    Promise<String> ready = Promise.resolve(loop, "ready");
    loop.async(
        () -> {
          while (!found.isDone()) {
            ready.await(); // awaits
          }
        });
    loop.run();
    assertFound(Finding.Kind.MICROTASK_CHAIN, "// awaits");
  }

  @LoopTest(simulated = false)
  void aFullPool(EventLoop loop) {
    Watchdog.attach(loop, found::complete);
    WorkPool pool = WorkPool.ofThreads(loop, "database", 4, 1);
    for (int job = 0; job < 5; job++) {
      pool.queueWork(() -> found.join()); // occupies
    }
    loop.queueWork(found::join);
    loop.run();
    assertFound(Finding.Kind.POOL_STARVATION, "// occupies");
    assertThat(found.join().pool()).contains("database");
    assertThat(found.join().summary()).endsWith("for a thread of the pool database");
    assertThat(found.join().details()).hasSize(5).endsWith("waiting: queueWork");
    assertThat(found.join().details().get(3)).startsWith("thread 3: queueWork for ");
  }

  @LoopTest(simulated = false)
  void aDeadlockNamesBothLines(EventLoop loop) {
    Promise<Boolean> outer =
        loop.async(() -> lockedAround(() -> loop.async(() -> lockedAround(() -> true)).await()));
    CompletableFuture<String> account =
        outer.then(_ -> "none", Throwable::getMessage).toCompletableFuture();
    loop.run();
    assertThat(account.join())
        .matches(
            "Deadlock: .* at \\S+PlantedFaultsTest.java:\\d+ waits .* at \\S+PlantedFaultsTest.java:\\d+ holds it.*");
  }

  private synchronized boolean lockedAround(BooleanSupplier section) {
    return section.getAsBoolean();
  }

  @LoopTest(simulated = false)
  void aFunctionThatNeverEnds(EventLoop loop) {
    Doctor doctor = Doctor.attach(loop);
    loop.async(() -> new Deferred<>(loop).promise().await()); // hangs
    loop.run();
    assertThat(WhyAlive.of(loop))
        .singleElement()
        .asString()
        .matches("AsyncFunction.awaiting., at .*PlantedFaultsTest.java:\\d+");
    loop.close();
    ActiveResource function = doctor.report().stillSuspended().getFirst();
    assertThat(function.createdAt().orElseThrow().text().orElseThrow()).endsWith("// hangs");
    assertThat(doctor.report().toString()).contains("Still suspended:");
  }

  @LoopTest(simulated = false)
  void aForgottenInterval(EventLoop loop) {
    Doctor doctor = Doctor.attach(loop, Duration.ofHours(1), _ -> {});
    loop.setInterval(loop::stop, 5); // repeats
    loop.run();
    Report report = doctor.expectEnd().report();
    assertThat(report.findings()).hasSize(1);
    found.complete(report.findings().getFirst());
    assertFound(Finding.Kind.FORGOTTEN_INTERVAL, "// repeats");
    assertThat(report.toString()).contains("Interval[every 5 ms]", "Remedy: Clear it");
  }

  @LoopTest(simulated = false)
  void theSameFaultTwiceIsOneFinding(EventLoop loop) {
    AtomicInteger reports = new AtomicInteger();
    Doctor doctor = Doctor.attach(loop, Duration.ofMillis(50), _ -> reports.incrementAndGet());
    loop.setImmediate(() -> spinUntil(reports, 1));
    loop.setImmediate(() -> spinUntil(reports, 2));
    loop.run();
    assertThat(doctor.report().findings()).singleElement().extracting(Finding::count).isEqualTo(2L);
  }

  /** The run outlasts the threshold, which is wide enough for a machine that has other work. */
  @LoopTest(simulated = false)
  void aHealthyServerUnderLoadHasNone(EventLoop loop) {
    Doctor doctor = Doctor.attach(loop, Duration.ofMillis(500), _ -> {});
    TcpServer server = TcpServer.create(loop, socket -> socket.onData(socket::write));
    server.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    AtomicInteger echoes = new AtomicInteger();
    for (int client = 0; client < 16; client++) {
      TcpSocket.connect(loop, server.address())
          .then(
              socket -> {
                socket.onData(
                    data -> {
                      echoes.incrementAndGet();
                      socket.write(data);
                    });
                return socket.write(ByteBuffer.allocate(64));
              });
    }
    loop.setInterval(
        () -> {
          loop.files().stat(Path.of("/"));
          if (echoes.get() > 1000 && loop.now().toSeconds() >= 1) {
            loop.stop();
          }
        },
        1);
    loop.run();
    Report report = doctor.expectEnd().report();
    loop.handles().forEach(handle -> handle.close());
    assertThat(report.toString()).startsWith("gyre doctor: all clear").hasLineCount(1);
    assertThat(report.keptAliveBy())
        .anyMatch(each -> each.description().startsWith("TcpServer[127.0.0.1:"));
  }

  private void spin() {
    while (!found.isDone()) {} // spins
  }

  private static void spinUntil(AtomicInteger reports, int wanted) {
    while (reports.get() < wanted) {}
  }

  private void tick(EventLoop loop) {
    if (!found.isDone()) {
      loop.nextTick(() -> tick(loop)); // ticks
    }
  }

  private void assertFound(Finding.Kind kind, String mark) {
    Finding finding = found.getNow(null);
    assertThat(finding.kind()).as("%s", finding).isEqualTo(kind);
    SourceLine source = finding.source().orElseThrow();
    assertThat(source.file()).isEqualTo("dev/gyre/trace/PlantedFaultsTest.java");
    assertThat(source.text().orElseThrow()).endsWith(mark);
  }

  private static void write(Path fifo) {
    try {
      Files.writeString(fifo, "at last");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
