package dev.gyre.loop.process;

import static dev.gyre.loop.process.Scripts.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.LoopTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

class SignalHandleTest {
  private final List<String> log = new ArrayList<>();

  @LoopTest(simulated = false)
  void everyLoopHearsASignalAndTheLastToLeaveRestoresIt(EventLoop.Builder builder)
      throws IOException {
    try (EventLoop first = builder.build();
        EventLoop second = builder.build()) {
      assertThat(isCaught(Signal.SIGWINCH)).isFalse();
      listenOnce(first, "first");
      listenOnce(second, "second");
      shell(first, "kill -WINCH $PPID").stdio(Stdio.IGNORE).start();
      first.run();
      assertThat(isCaught(Signal.SIGWINCH)).isTrue();
      second.run();
      assertThat(isCaught(Signal.SIGWINCH)).isFalse();
    }
    assertThat(log).containsExactly("first", "second");
  }

  @LoopTest(simulated = false)
  void signalsThatCannotBeHadAreRefused(EventLoop loop) {
    for (Signal signal : List.of(Signal.SIGKILL, Signal.SIGSTOP, Signal.SIGSEGV, Signal.SIGUSR2)) {
      assertThatThrownBy(() -> SignalHandle.listen(loop, signal, () -> {}))
          .hasMessage("EINVAL: invalid argument, sigaction '%s'", signal);
    }
  }

  @LoopTest(simulated = false)
  void sigquitIsHeardThroughLibc(EventLoop loop) {
    if (loop.backend() == BackendKind.NIO) {
      assertThatThrownBy(() -> SignalHandle.listen(loop, Signal.SIGQUIT, () -> {}))
          .hasMessageStartingWith("EINVAL");
      return;
    }
    try (var _ = SignalHandle.listen(loop, Signal.SIGQUIT, () -> log.add("heard"))) {
      shell(loop, "kill -QUIT $PPID").stdio(Stdio.IGNORE).start();
      while (log.isEmpty()) {
        loop.runOnce();
      }
    }
    assertThat(log).containsExactly("heard");
  }

  private void listenOnce(EventLoop loop, String name) {
    Handle[] handle = new Handle[1];
    handle[0] =
        SignalHandle.listen(
            loop,
            Signal.SIGWINCH,
            () -> {
              log.add(name);
              handle[0].close();
            });
  }

  private static boolean isCaught(Signal signal) throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("SigCgt:"))
        .mapToLong(line -> Long.parseUnsignedLong(line.substring(7).strip(), 16))
        .anyMatch(mask -> (mask >> (signal.number - 1) & 1) == 1);
  }
}
