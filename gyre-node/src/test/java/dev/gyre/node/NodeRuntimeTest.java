package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of a runtime: loading, threads, timeouts and its end. */
class NodeRuntimeTest {
  interface Greeter {
    String greet(String name);

    CompletableFuture<String> later(String name);
  }

  interface Relay {
    void run(Runnable inner);
  }

  interface Worker {
    CompletableFuture<String> id();

    CompletableFuture<Void> exit();
  }

  private static final String HOLD_THINGS =
      "setInterval(() => {}, 1e6); require('net').createServer().listen(0, '127.0.0.1');"
          + "require('fs').openSync(process.cwd(), 'r');";

  @TempDir Path folder;

  @Test
  void loadsCommonJsAndEsModulesFromAFolder() throws IOException {
    String body =
        "{ greet: (n) => 'Hi ' + n, later: (n) => new Promise((r) => setTimeout(r, 1, n)) }";
    write("lib/old/index.js", "module.exports = " + body);
    write("lib/new/package.json", "{ \"exports\": { \"import\": \"./main.mjs\" } }");
    write("lib/new/main.mjs", "await 0; export default " + body);
    try (var node = NodeRuntime.builder().modules(folder.resolve("lib")).start()) {
      for (String name : List.of("old", "new")) {
        Greeter greeter = node.load(name, Greeter.class);
        assertThat(IntStream.range(0, 50).parallel().mapToObj(i -> greeter.greet("" + i)))
            .contains("Hi 0", "Hi 49");
        assertThat(greeter.later("soon").join()).isEqualTo("soon");
      }
      assertThatThrownBy(() -> node.load("absent", Greeter.class))
          .isInstanceOf(JavaScriptException.class)
          .hasMessageContaining("absent");
    }
  }

  @Test
  void eachHasItsOwnDirectoryEnvironmentAndOutput() throws IOException {
    var out = new ByteArrayOutputStream();
    var builder = NodeRuntime.builder().cwd(folder).env(Map.of("WHO", "me")).stdout(out);
    try (var first = builder.start();
        var second = builder.start()) {
      first
          .eval("process.chdir('/'); process.env.WHO = 'you'; globalThis.mark = 1", Object.class)
          .join();
      second.eval("console.log(process.env, process.cwd(), typeof mark)", Void.class).join();
    }

    assertThat(out.toString(UTF_8))
        .isEqualTo("{ WHO: 'me' } " + folder.toRealPath() + " undefined\n");
  }

  @Test
  void exitEndsTheRuntimeAndNotTheHost() {
    try (var node = NodeRuntime.builder().start()) {
      var waiting = node.eval(HOLD_THINGS + "new Promise(() => {})", Object.class);
      var exiting = node.eval("try { process.exit(3) } finally { while (true); }", Object.class);

      assertThat(node.onExit().join()).isEqualTo(3);
      for (var call : List.of(waiting, exiting, node.eval("1", Object.class))) {
        assertThatThrownBy(call::join)
            .cause()
            .isInstanceOf(RuntimeEndedException.class)
            .hasMessageContaining("exit code 3");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "begun(); while (true) try { for (;;); } catch {}",
        "(async () => { await 0; begun(); for (;;); })()",
        "new Promise(() => setTimeout(() => { begun(); for (;;); }))",
        "new Promise(function again() { begun(); process.nextTick(again); })"
      })
  void aCallThatIsGivenUpIsStoppedAndTheRuntimeGoesOn(String busy) throws InterruptedException {
    CountDownLatch begun = new CountDownLatch(1);
    try (var node =
        NodeRuntime.builder().module("begun", Runnable.class, begun::countDown).start()) {
      var call = node.eval("var begun = require('begun').run;" + busy, Object.class);
      begun.await();
      call.cancel(true);

      assertThat(node.eval("Promise.resolve(6 * 7)", int.class).join()).isEqualTo(42);
    }
  }

  @Test
  void exitInsideACallbackUnwindsItsCallerToo() {
    List<String> heard = new ArrayList<>();
    Relay relay =
        inner -> {
          heard.add("called");
          inner.run();
        };
    try (var node = NodeRuntime.builder().module("relay", Relay.class, relay).start()) {
      var _ =
          node.eval(
              "const { run } = require('relay'); try { run(() => process.exit(2)) } finally { run(() => {}) }",
              Object.class);

      assertThat(node.onExit().join()).isEqualTo(2);
    }
    assertThat(heard).containsExactly("called");
  }

  @Test
  void anInterruptedCallerStopsWaiting() {
    try (var node = NodeRuntime.builder().start()) {
      Runnable endless = node.eval("() => new Promise(() => {})", Runnable.class).join();
      Thread.currentThread().interrupt();

      assertThatThrownBy(endless::run).hasCauseInstanceOf(InterruptedException.class);
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void aBusyCallTimesOut() {
    try (var node = NodeRuntime.builder().timeout(Duration.ofMillis(200)).start()) {
      assertThatThrownBy(node.eval("for (;;);", Object.class)::join)
          .cause()
          .isInstanceOf(TimeoutException.class);
    }
  }

  @Test
  void closingStopsABusyLoop() throws InterruptedException {
    CountDownLatch begun = new CountDownLatch(1);
    var node = NodeRuntime.builder().module("begun", Runnable.class, begun::countDown).start();
    var call = node.eval(HOLD_THINGS + "require('begun').run(); for (;;);", Object.class);
    begun.await();
    node.close();

    assertThatThrownBy(call::join).cause().isInstanceOf(RuntimeEndedException.class);
    assertThat(node.onExit()).isCompletedWithValue(0);
  }

  @Test
  void sharesAHostsLoopAndLeavesItAsItWas() throws IOException {
    write("greeter.js", "exports.greet = (n) => 'Hi ' + n; exports.later = async (n) => n;");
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

  @Test
  void aPoolSpreadsCallsAndReplacesARuntimeThatEnds() throws IOException {
    write(
        "worker.js",
        "const id = `${Math.random()}`; module.exports = { id: () => id, exit: () => process.exit() }");
    try (var pool = NodeRuntime.builder().cwd(folder).pool(2)) {
      Worker worker = pool.load("./worker.js", Worker.class);
      List<String> before =
          IntStream.range(0, 20).mapToObj(_ -> worker.id().join()).distinct().toList();
      assertThatThrownBy(worker.exit()::join).cause().isInstanceOf(RuntimeEndedException.class);
      List<String> after =
          IntStream.range(0, 20).mapToObj(_ -> worker.id().join()).distinct().toList();

      assertThat(before).hasSize(2);
      assertThat(after).hasSize(2).filteredOn(before::contains).hasSize(1);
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

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
