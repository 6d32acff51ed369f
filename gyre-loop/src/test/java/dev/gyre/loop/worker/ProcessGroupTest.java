package dev.gyre.loop.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.ExitStatus;
import dev.gyre.loop.process.Signal;
import dev.gyre.loop.process.Stdio;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ProcessGroupTest {
  @LoopTest(simulated = false)
  void aWorkerThatIgnoresSigtermIsKilledAfterTheGracePeriod(EventLoop loop) {
    var stubborn = ChildProcess.builder(loop, "sh", "-c", "trap '' TERM; echo; exec sleep 60");
    List<ExitStatus> exits = new ArrayList<>();
    ProcessGroup group = ProcessGroup.start(loop, 1, stubborn.stderr(Stdio.IGNORE)::start);
    group.setGracePeriod(Duration.ofMillis(20)).onExit(exits::add);
    group.workers().getFirst().stdout().onData(_ -> group.drain());
    loop.run();
    assertThat(exits).singleElement().asString().isIn("signal SIGKILL", "exit code 137");
  }

  @LoopTest(simulated = false)
  void everyExitIsReportedBeforeTheDrainEnds(EventLoop loop) {
    var idle = ChildProcess.builder(loop, "sleep", "600").stdio(Stdio.IGNORE);
    List<ExitStatus> exits = new ArrayList<>();
    ProcessGroup group = ProcessGroup.start(loop, 2, idle::start).onExit(exits::add);
    var reported = group.drain().then(_ -> exits.size()).toCompletableFuture();
    loop.run();
    assertThat(reported).isCompletedWithValue(2);
  }

  @LoopTest(simulated = false)
  void aWorkerThatKeepsDyingIsReplacedEverLater(EventLoop loop) {
    var dying = ChildProcess.builder(loop, "false").stdio(Stdio.IGNORE);
    List<Duration> exits = new ArrayList<>();
    ProcessGroup group = ProcessGroup.start(loop, 1, dying::start);
    group.onExit(
        _ -> {
          exits.add(loop.now());
          if (exits.size() == 3) {
            group.drain();
          }
        });
    loop.run();
    assertThat(exits.get(2).minus(exits.get(1))).isGreaterThanOrEqualTo(Duration.ofMillis(200));
  }

  @LoopTest(simulated = false)
  void aProgramThatCannotStartFailsAtOnce(EventLoop loop) {
    var absent = ChildProcess.builder(loop, "/no/such/program");
    assertThatThrownBy(() -> ProcessGroup.start(loop, 2, absent::start))
        .hasMessageStartingWith("ENOENT");
  }

  @LoopTest(simulated = false)
  void closingTheLoopKillsTheWorkers(EventLoop loop) {
    var idle = ChildProcess.builder(loop, "sleep", "600").stdio(Stdio.IGNORE);
    long pid = ProcessGroup.start(loop, 1, idle::start).workers().getFirst().pid();
    ProcessHandle worker = ProcessHandle.of(pid).orElseThrow();
    loop.close();
    // Not isAlive: that stays true until another thread has reaped the worker.
    assertThat(worker.onExit()).succeedsWithin(Duration.ofSeconds(30));
  }

  /** Listens, and accepts only if it is told to. */
  static final class Serving {
    public static void main(String[] args) throws IOException {
      try (EventLoop loop = EventLoop.create()) {
        TcpServer.create(
                loop,
                socket -> {
                  socket.write("served");
                  socket.end();
                })
            .setReusePort(true)
            .listen(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])));
        System.out.print("listening");
        if (args[1].equals("stuck")) {
          var _ = System.in.read();
        }
        loop.run();
      }
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aConnectionThatWaitsOutlivesItsWorker() throws IOException {
    try (EventLoop loop = EventLoop.builder().backend(BackendKind.EPOLL).build();
        Socket reservation = new Socket();
        Socket client = new Socket()) {
      reservation.setOption(StandardSocketOptions.SO_REUSEPORT, true);
      reservation.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      var moods = new ArrayDeque<>(List.of("stuck", "serving"));
      ProcessGroup group =
          ProcessGroup.start(
              loop, 1, () -> serving(loop, reservation.getLocalPort(), moods.remove()));
      ChildProcess first = listening(loop, group);
      client.connect(reservation.getLocalSocketAddress());
      first.kill(Signal.SIGKILL);
      while (!group.workers().stream().anyMatch(worker -> !worker.equals(first))) {
        loop.runOnce();
      }
      listening(loop, group);
      assertThat(client.getInputStream().readAllBytes()).asString().isEqualTo("served");

      group.drain();
      loop.run();
      assertThatThrownBy(
              () -> new Socket(reservation.getLocalAddress(), reservation.getLocalPort()).close())
          .isInstanceOf(ConnectException.class);
    }
  }

  private static ChildProcess serving(EventLoop loop, int port, String mood) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath =
        System.getProperty("java.class.path")
            + File.pathSeparator
            + System.getProperty("jdk.module.path", "");
    return ChildProcess.builder(
            loop,
            java,
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            classPath,
            Serving.class.getName(),
            String.valueOf(port),
            mood)
        .environment("GYRE_BACKEND", "epoll")
        .stderr(Stdio.INHERIT)
        .start();
  }

  private static ChildProcess listening(EventLoop loop, ProcessGroup group) {
    ChildProcess worker = group.workers().getFirst();
    var said = worker.stdout().read().toCompletableFuture();
    while (!said.isDone()) {
      loop.runOnce();
    }
    assertThat(said.resultNow()).isNotNull();
    return worker;
  }
}
