package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes wrong in one call or one runtime stays there. */
class ContainmentTest {
  @TempDir Path folder;

  @Test
  void aModuleThatWasStoppedIsLoadedAfresh() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("half.js"),
            "exports.a = 1; require('host').run(); while (globalThis.slow); exports.b = 2");
    String load = "JSON.stringify(require('" + file + "'))";
    var loading = new CompletableFuture<Boolean>();
    try (var node = offering(() -> loading.complete(true))) {
      var stuck = node.eval("globalThis.slow = true;" + load, String.class);
      loading.join();
      stuck.cancel(false);
      assertThat(node.eval("globalThis.slow = false;" + load, String.class).join())
          .isEqualTo("{\"a\":1,\"b\":2}");
    }
  }

  @Test
  void givingUpOnACallSparesWorkThatServesAnother() {
    var serving = new CompletableFuture<Boolean>();
    try (var node = offering(() -> serving.complete(true))) {
      String worker =
          """
          globalThis.queue = [];
          setInterval(() => queue.splice(0).forEach((done) => {
            require('host').run();
            for (const end = Date.now() + 500; Date.now() < end; );
            done('answered');
          }), 1); 0
          """;
      node.eval(worker, Integer.class).join();
      var idle = node.eval("new Promise(() => {})", Object.class);
      var innocent = node.eval("new Promise((done) => queue.push(done))", String.class);
      serving.join();
      idle.cancel(false);
      assertThat(innocent.join()).isEqualTo("answered");
    }
  }

  @Test
  void theErrorThatEndedARuntimeIsTheCause() {
    try (var node = NodeRuntime.builder().stderr(OutputStream.nullOutputStream()).start()) {
      var call =
          node.eval(
              "new Promise(() => setImmediate(() => { throw new RangeError('late'); }))",
              Object.class);
      assertThatThrownBy(call::join)
          .hasCauseInstanceOf(RuntimeEndedException.class)
          .hasRootCauseMessage("RangeError: late");
    }
  }

  @Test
  void readOnlyInAloneAllowsNoWriting() {
    try (var node = NodeRuntime.builder().readOnlyIn(folder).start()) {
      assertThatThrownBy(node.eval("fs.writeFileSync('" + folder + "/x', '')", Object.class)::join)
          .hasMessageContaining("JavaScriptException");
    }
    assertThat(folder).isEmptyDirectory();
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

  private static NodeRuntime offering(Runnable hook) {
    return NodeRuntime.builder().module("host", Runnable.class, hook).start();
  }
}
