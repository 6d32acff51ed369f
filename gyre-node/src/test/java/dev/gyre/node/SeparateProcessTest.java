package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a runtime in a child JVM does. */
class SeparateProcessTest {
  interface Child {
    long pid();

    CompletableFuture<Void> never();
  }

  @TempDir Path folder;

  @BeforeAll
  static void prepare() throws Exception {
    NodeRuntime.prepareSeparateProcess();
  }

  @Test
  void itCompilesHasEveryLibraryAndIsReplacedWhenKilled() throws IOException {
    Files.writeString(
        folder.resolve("child.js"),
        "exports.pid = process.pid; exports.never = () => new Promise(() => {})");
    try (var node = NodeRuntime.builder().separateProcess().cwd(folder).start()) {
      Child child = node.load("./child.js", Child.class);
      Runnable live = node.eval("() => {}", Runnable.class).join();
      long first = child.pid();
      var waiting = child.never();
      ProcessHandle.of(first).orElseThrow().destroyForcibly();

      assertThatThrownBy(waiting::join)
          .cause()
          .isInstanceOf(RuntimeEndedException.class)
          .hasMessageContaining("died");
      assertThat(child.pid()).isNotIn(first, ProcessHandle.current().pid());
      assertThatThrownBy(live::run).isInstanceOf(RuntimeEndedException.class);
      assertThat(node.onExit()).isNotDone();
      assertThat(node.isCompiled()).isTrue();
      String libraries =
          """
          [require('zlib').brotliDecompressSync(require('zlib').brotliCompressSync('a')),
           require('crypto').scryptSync('a', 'b', 40, { N: 2 }).length, typeof new ReadableStream(),
           require('perf_hooks').createHistogram().count, new (require('dns').Resolver)().cancel(),
           (1e3).toLocaleString('de')].join()
          """;
      assertThat(node.eval(libraries, String.class).join()).isEqualTo("a,40,object,0,,1.000");
    }
  }

  @Test
  void aBusyChildEndsWithAHostThatIsKilled() throws Exception {
    Process host =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                BusyHost.class.getName())
            .start();
    try (var output = host.inputReader()) {
      ProcessHandle child = ProcessHandle.of(Long.parseLong(output.readLine())).orElseThrow();
      host.toHandle().destroyForcibly();

      // The child has the host's standard error, so that ends when both have.
      assertThat(host.getErrorStream()).isEmpty();
      assertThat(child.onExit()).succeedsWithin(Duration.ofMinutes(1));
    } finally {
      host.destroyForcibly().waitFor();
    }
  }

  @Test
  void itCannotShareALoop() {
    try (var loop = EventLoop.create()) {
      assertThatThrownBy(() -> NodeRuntime.builder().separateProcess().start(loop))
          .hasMessageContaining("cannot run on a loop");
    }
  }

  static final class BusyHost {
    static void main() {
      NodeRuntime.builder()
          .separateProcess()
          .start()
          .eval("console.log(process.pid); for (;;);", Void.class)
          .join();
    }
  }
}
