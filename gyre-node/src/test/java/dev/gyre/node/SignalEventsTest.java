package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.Stdio;
import dev.gyre.node.runtime.Launch;
import dev.gyre.node.runtime.NodeProcess;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SignalEventsTest {
  private static final String PROGRAM =
      """
      const waiting = setInterval(() => {}, 60_000);
      process.once('SIGWINCH', (name) => { console.log(name); clearInterval(waiting); });
      """;

  @Test
  void aSignalIsAnEventOfTheProcessUntilItsLastListenerGoes() {
    var out = new ByteArrayOutputStream();
    var entry = new Launch.Source(PROGRAM, false);
    var launch = new Launch(entry, List.of(), "gyre", List.of(), Map.of(), "/", out, out);
    String script = "kill -WINCH " + ProcessHandle.current().pid();
    try (EventLoop loop = EventLoop.create();
        NodeProcess process = new NodeProcess(loop, launch)) {
      loop.setImmediate(ChildProcess.builder(loop, "sh", "-c", script).stdio(Stdio.IGNORE)::start);
      assertThat(process.run()).isZero();
      assertThat(loop.handles()).isEmpty();
    }
    assertThat(out.toString(UTF_8)).isEqualTo("SIGWINCH\n");
  }
}
