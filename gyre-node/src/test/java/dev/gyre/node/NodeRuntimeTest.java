package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The life of a runtime: loading, threads, timeouts and its end. */
class NodeRuntimeTest extends InBothPlaces {
  interface Greeter {
    String greet(String name);

    CompletableFuture<String> later(String name);
  }

  interface Endless {
    void now();

    CompletableFuture<Void> later();
  }

  interface Relay {
    void run(Runnable inner);
  }

  static final String HOLD_THINGS =
      "setInterval(() => {}, 1e6); require('net').createServer().listen(0, '127.0.0.1');"
          + "require('fs').openSync(new URL('"
          + Path.of("pom.xml").toUri()
          + "'), 'r');";

  @TempDir Path folder;

  @Test
  void loadsCommonJsAndEsModulesFromAFolder() throws IOException {
    String body =
        "{ greet: (n) => 'Hi ' + n, later: (n) => new Promise((r) => setTimeout(r, 1, n)) }";
    write("lib/old/index.js", "module.exports = " + body);
    write("lib/new/package.json", "{ \"exports\": { \"import\": \"./main.mjs\" } }");
    write("lib/new/main.mjs", "await 0; export default " + body);
    try (var node = place.builder().modules(folder.resolve("lib")).start()) {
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
    var builder = place.builder().cwd(folder).env(Map.of("WHO", "me")).stdout(out);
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
    try (var node = place.builder().start()) {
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

  @Test
  void aCallThatIsGivenUpIsStoppedAndTheRuntimeGoesOn() {
    Semaphore begun = new Semaphore(0);
    try (var node = place.builder().module("begun", Runnable.class, begun::release).start()) {
      for (String busy :
          List.of(
              "begun(); while (true) try { for (;;); } catch {}",
              "(async () => { await 0; begun(); for (;;); })()",
              "(async () => { begun(); for (;;) try { await (async () => { await 0; for (;;); })() } catch {} })()",
              "new Promise(() => setTimeout(() => { begun(); for (;;); }))",
              "begun(); new Promise(function again() { process.nextTick(again); })")) {
        var call = node.eval("var begun = require('begun').run;" + busy, Object.class);
        begun.acquireUninterruptibly();
        call.cancel(true);

        assertThat(node.eval("Promise.resolve(6 * 7)", int.class).join()).as(busy).isEqualTo(42);
      }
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
    try (var node = place.builder().module("relay", Relay.class, relay).start()) {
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
    try (var node = place.builder().start()) {
      Runnable endless = node.eval("() => new Promise(() => {})", Runnable.class).join();
      Thread.currentThread().interrupt();

      assertThatThrownBy(endless::run).hasCauseInstanceOf(InterruptedException.class);
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void aBusyCallTimesOut() {
    // A warm-up has no timeout, so only the calls that never end are timed.
    var endless = new AtomicReference<Endless>();
    try (var _ =
        place
            .builder()
            .timeout(Duration.ofMillis(200))
            .pool(
                1,
                node ->
                    endless.set(
                        node.eval("({ now() { for (;;); }, later() { for (;;); } })", Endless.class)
                            .join()))) {
      assertThatThrownBy(endless.get().later()::join).cause().isInstanceOf(TimeoutException.class);
      assertThatThrownBy(endless.get()::now)
          .isInstanceOf(CallTimeoutException.class)
          .hasCauseInstanceOf(TimeoutException.class);
    }
  }

  @Test
  void closingStopsABusyLoop() throws InterruptedException {
    CountDownLatch begun = new CountDownLatch(1);
    var node = place.builder().module("begun", Runnable.class, begun::countDown).start();
    var call = node.eval(HOLD_THINGS + "require('begun').run(); for (;;);", Object.class);
    begun.await();
    node.close();

    assertThatThrownBy(call::join).cause().isInstanceOf(RuntimeEndedException.class);
    assertThat(node.onExit()).isCompletedWithValue(0);
  }

  @Test
  void aStageOfACallCanCallAgain() {
    try (var node = place.builder().start()) {
      IntUnaryOperator twice = node.eval("(n) => 2 * n", IntUnaryOperator.class).join();
      Runnable release =
          node.eval("later = Promise.withResolvers(); () => later.resolve(21)", Runnable.class)
              .join();
      var doubled = node.eval("later.promise", int.class).thenApply(twice::applyAsInt);
      release.run();

      assertThat(doubled.join()).isEqualTo(42);
    }
  }

  @Test
  void packagesOnTheClassPathWinOverWebJars() throws IOException {
    write("node_modules/punycode/index.js", "exports.greet = (n) => require('inner') + n");
    write("node_modules/punycode/node_modules/inner/index.js", "module.exports = 'Own '");
    URL[] entries = {folder.toUri().toURL()};
    try (var loader = new URLClassLoader(entries, getClass().getClassLoader());
        var node = place.builder().modules(loader).start()) {
      assertThat(node.eval("require('punycode/').greet('copy')", String.class).join())
          .isEqualTo("Own copy");
    }
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
