package dev.gyre.node;

import static dev.gyre.node.NodeRuntimeTest.HOLD_THINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.NodeRuntimeTest.Greeter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a runtime in the host's own JVM does. */
class InProcessTest {
  @TempDir Path folder;

  @Test
  void sharesAHostsLoopAndLeavesItAsItWas() throws IOException {
    Files.writeString(
        folder.resolve("greeter.js"),
        "exports.greet = (n) => 'Hi ' + n; exports.later = async (n) => n;");
    List<String> heard = new ArrayList<>();
    try (var loop = EventLoop.create()) {
      var node = NodeRuntime.builder().cwd(folder).start(loop);
      Greeter greeter = node.load("./greeter.js", Greeter.class);
      heard.add(greeter.greet("at once"));
      loop.async(
          () -> {
            heard.add(greeter.greet("from an async function"));
            var _ = node.eval(HOLD_THINGS + "process.exit()", Object.class);
            loop.delay(Duration.ofMillis(1)).await();
            heard.add("the loop goes on");
          });
      loop.run();

      assertThat(heard)
          .containsExactly("Hi at once", "Hi from an async function", "the loop goes on");
      assertThat(loop.handles()).isEmpty();
      assertThat(node.onExit()).isCompleted();
    }
  }

  /** The leak check that every test runs under sees to the threads and descriptors. */
  @Test
  void aThousandRuntimesLeaveNothingBehind() {
    List<WeakReference<Object>> held = new ArrayList<>();
    long heapAfterWarmUp = 0;
    for (int i = 0; i < 1000; i++) {
      var out = new ByteArrayOutputStream();
      held.add(new WeakReference<>(out));
      try (var node = NodeRuntime.builder().stdout(out).start()) {
        node.eval(HOLD_THINGS + "globalThis.ballast = Buffer.alloc(1 << 18); 0", int.class).join();
      }
      heapAfterWarmUp = i == 100 ? usedHeap() : heapAfterWarmUp;
    }

    assertThat(usedHeap() - heapAfterWarmUp).isLessThan(8 << 20);
    assertThat(held.stream().filter(reference -> reference.get() != null)).hasSizeLessThan(5);
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  @Test
  void aScriptThatFillsTheHeapEndsOnlyItsRuntime() throws Exception {
    Process host =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHost.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (var output = host.inputReader()) {
      host.getOutputStream().close();
      assertThat(output.lines())
          .containsExactly(
              "The runtime was stopped, because its JavaScript was about to use up the JVM's memory",
              "134",
              "42");
    } finally {
      host.destroyForcibly().waitFor();
    }
  }

  static final class SmallHost {
    static void main() {
      try (var hog = NodeRuntime.builder().start();
          var other = NodeRuntime.builder().start()) {
        String fill = "kept = []; for (;;) kept.push(new Array(10000).fill(1))";
        IO.println(
            hog.eval(fill, Object.class)
                .handle((_, ended) -> ended.getMessage().replaceFirst("^\\S+Exception: ", ""))
                .join());
        IO.println(hog.onExit().join());
        IO.println(other.eval("6 * 7", Integer.class).join());
      }
    }
  }
}
