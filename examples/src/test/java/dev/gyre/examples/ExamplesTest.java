package dev.gyre.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.runtime.Launch;
import dev.gyre.node.runtime.NodeProcess;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExamplesTest {
  @Test
  void order() {
    assertThat(outputOf(Order::main))
        .isEqualToNormalizingNewlines(
            "1 this callback\n2 tick\n3 promise job\n4 immediate\n5 timer\n")
        .isEqualToNormalizingNewlines(outputOf("order.js"));
  }

  @Test
  void echo() {
    assertThat(outputOf(Echo::main)).isEqualTo("Hello, loop!\n").isEqualTo(outputOf("echo.js"));
  }

  private static String outputOf(Runnable main) {
    var out = new ByteArrayOutputStream();
    PrintStream original = System.out;
    System.setOut(new PrintStream(out, true, UTF_8));
    try {
      main.run();
    } finally {
      System.setOut(original);
    }
    return out.toString(UTF_8);
  }

  private static String outputOf(String script) {
    var out = new ByteArrayOutputStream();
    var entry = new Launch.Script(script);
    String cwd = Path.of("").toAbsolutePath().toString();
    var launch = new Launch(entry, List.of(), "gyre", List.of(), Map.of(), cwd, out, out);
    try (EventLoop loop = EventLoop.create();
        NodeProcess process = new NodeProcess(loop, launch)) {
      assertThat(process.run()).isZero();
    }
    return out.toString(UTF_8);
  }
}
