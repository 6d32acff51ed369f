package dev.gyre.loop.process;

import static dev.gyre.loop.process.Scripts.bytes;
import static dev.gyre.loop.process.Scripts.outputOf;
import static dev.gyre.loop.process.Scripts.run;
import static dev.gyre.loop.process.Scripts.shell;
import static dev.gyre.loop.process.Scripts.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;

class ChildProcessTest {
  @LoopTest(simulated = false)
  void outputOutlivesTheExit(EventLoop loop) {
    run(
        loop,
        () -> {
          ChildProcess child =
              shell(loop, "echo $$; echo oops >&2; exit 3").stderr(Stdio.PIPE).start();
          ExitStatus status = child.exit().await();
          assertThat(status.code()).hasValue(3);
          assertThat(status.signal()).isEmpty();
          assertThat(child.kill()).isFalse();
          assertThat(text(child.stdout())).isEqualTo(child.pid() + "\n");
          assertThat(text(child.stderr())).isEqualTo("oops\n");
        });
  }

  @LoopTest(simulated = false)
  void moreThanAPipeHoldsPassesThrough(EventLoop loop) {
    byte[] sent = new byte[4 << 20];
    new Random(1).nextBytes(sent);
    run(
        loop,
        () -> {
          ChildProcess cat = ChildProcess.builder(loop, "cat").stderr(Stdio.IGNORE).start();
          assertThat(cat.stdin().write(ByteBuffer.wrap(sent))).isFalse();
          cat.stdin().end();
          assertThat(bytes(cat.stdout())).isEqualTo(sent);
          assertThat(cat.exit().await().isSuccess()).isTrue();
        });
  }

  @LoopTest(simulated = false)
  void writingToAChildThatStoppedReadingFails(EventLoop loop) {
    run(
        loop,
        () -> {
          ChildProcess child = shell(loop, "exec <&-; echo; exec sleep 60").start();
          child.stdout().read().await();
          assertThatThrownBy(() -> child.stdin().send(ByteBuffer.allocate(1)).await())
              .hasMessageStartingWith("EPIPE");
          child.stdout().close();
          child.kill();
        });
  }

  @LoopTest(simulated = false)
  void argumentsEnvironmentAndDirectoryArriveAsGiven(EventLoop loop, @TempDir Path folder) {
    run(
        loop,
        () -> {
          assertThat(
                  outputOf(
                      ChildProcess.builder(loop, "printf", "%s|", "$HOME *", "")
                          .stderr(Stdio.IGNORE)))
              .isEqualTo("$HOME *||");
          var env = ChildProcess.builder(loop, "env").stderr(Stdio.IGNORE).environment("A", "b=c");
          assertThat(outputOf(env).lines()).contains("A=b=c", "PATH=" + System.getenv("PATH"));
          assertThat(outputOf(env.environment("PATH", null)).lines())
              .noneMatch(line -> line.startsWith("PATH="));
          assertThat(outputOf(env.inheritEnvironment(false))).isEqualTo("A=b=c\n");
          assertThat(outputOf(shell(loop, "cat; pwd -P").stdin(Stdio.IGNORE).directory(folder)))
              .isEqualTo(folder.toRealPath() + "\n");
        });
  }

  @LoopTest(simulated = false)
  void aKilledChildReportsTheSignal(EventLoop loop) {
    run(
        loop,
        () -> {
          for (Signal signal : new Signal[] {Signal.SIGTERM, Signal.SIGKILL, Signal.SIGUSR1}) {
            ChildProcess child =
                ChildProcess.builder(loop, "sleep", "60").stdio(Stdio.IGNORE).start();
            if (signal == Signal.SIGUSR1 && loop.backend() == BackendKind.NIO) {
              assertThatThrownBy(() -> child.kill(signal)).hasMessageStartingWith("ENOTSUP");
              child.kill();
            } else {
              assertThat(child.kill(signal)).isTrue();
              assertThat(child.exit().await().signal()).hasValue(signal);
              assertThat(child.exit().await().code()).isEmpty();
            }
          }
        });
  }

  @LoopTest(simulated = false)
  void whatCannotStartSaysWhy(EventLoop loop, @TempDir Path folder) throws IOException {
    String plain = Files.createFile(folder.resolve("plain")).toString();
    assertThatThrownBy(ChildProcess.builder(loop, "gyre-absent")::start)
        .hasMessage("ENOENT: no such file or directory, spawn 'gyre-absent'");
    assertThatThrownBy(ChildProcess.builder(loop, plain)::start).hasMessageStartingWith("EACCES");
    assertThatThrownBy(shell(loop, "").directory(folder.resolve("absent"))::start)
        .hasMessageStartingWith("ENOENT");
    assertThatThrownBy(() -> shell(loop, "a\0b")).hasMessageContaining("NUL");
    assertThatThrownBy(() -> shell(loop, "").environment("A=B", "")).hasMessageContaining("A=B");
  }

  @LoopTest(simulated = false)
  void aChildGetsNoStrayDescriptors(EventLoop loop) {
    run(loop, () -> assertThat(outputOf(shell(loop, "ls /proc/$$/fd; :"))).isEqualTo("0\n1\n2\n"));
  }

  @LoopTest(simulated = false)
  void onEpollAChildStartsWithDefaultSignalsAndCanLeadASession(EventLoop loop) {
    var leader = shell(loop, "cut -d ' ' -f 1,6 /proc/$$/stat; :").detached(true);
    if (loop.backend() == BackendKind.NIO) {
      assertThatThrownBy(leader::start).hasMessageStartingWith("ENOTSUP");
      return;
    }
    var masks = ChildProcess.builder(loop, "grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status");
    run(
        loop,
        () -> {
          assertThat(outputOf(leader)).matches("(\\d+) \\1\n");
          assertThat(outputOf(masks.stderr(Stdio.IGNORE))).matches("SigBlk:\t0+\nSigIgn:\t0+\n");
        });
  }

  @LoopTest(simulated = false)
  void closingCancelsTheWait(EventLoop loop) {
    run(
        loop,
        () -> {
          ChildProcess child = ChildProcess.builder(loop, "cat").start();
          child.close();
          assertThatThrownBy(() -> child.exit().await()).hasMessageStartingWith("ECANCELED");
        });
  }

  @LoopTest(simulated = false)
  void aChildThatOutlivesItsLoopIsReaped(EventLoop.Builder builder) {
    long pid;
    try (EventLoop loop = builder.build()) {
      pid = ChildProcess.builder(loop, "sleep", "60").start().pid();
    }
    assertThat(ProcessHandle.of(pid).orElseThrow().destroy()).isTrue();
    // Reaping raises no event that a bystander could wait for. A zombie keeps its entry.
    while (Files.exists(Path.of("/proc/" + pid))) {
      Thread.onSpinWait();
    }
    assertThat(ProcessHandle.of(pid)).isEmpty();
  }
}
