package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes wrong in one call or one runtime stays there. */
class ContainmentTest extends InBothPlaces {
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
    try (var node = place.builder().stderr(OutputStream.nullOutputStream()).start()) {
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
    try (var node = place.builder().readOnlyIn(folder).start()) {
      assertThatThrownBy(node.eval("fs.writeFileSync('" + folder + "/x', '')", Object.class)::join)
          .hasMessageContaining("JavaScriptException");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anEsModuleThatWasStoppedIsLoadedAfresh() throws Exception {
    var loading = new Semaphore(0);
    try (var node = offering(loading::release)) {
      for (String pause : List.of("0", "await 0")) {
        String text =
            "import host from 'host'; %s; if (slow) host.run(); while (slow); export const b = 2"
                .formatted(pause);
        Path file = Files.writeString(Files.createTempFile(folder, "", ".mjs"), text);
        String load = "import('" + file + "').then(JSON.stringify)";
        var stuck = node.eval("slow = true;" + load, String.class);
        loading.acquire();
        stuck.cancel(false);
        assertThat(node.eval("slow = false;" + load, String.class).join()).isEqualTo("{\"b\":2}");
      }
    }
  }

  @Test
  void stoppingAPromiseJobKeepsThoseBehindItAndAnswersThoseWhoWaitForIt() {
    var busy = new CompletableFuture<Boolean>();
    try (var node = offering(() -> busy.complete(true))) {
      var stuck =
          node.eval(
              """
              gate = Promise.withResolvers();
              shared = (async () => { await gate.promise; require('host').run(); for (;;); })()
              """,
              Object.class);
      var behind = node.eval("gate.promise.then(() => 'kept')", String.class);
      var waiting = node.eval("shared", Object.class);
      node.eval("gate.resolve()", Void.class).join();
      busy.join();
      stuck.cancel(false);

      assertThat(behind.join()).isEqualTo("kept");
      assertThatThrownBy(waiting::join).hasMessageContaining("JavaScript that was stopped");
    }
  }

  @Test
  void outputWorksAfterAStopInTheMiddleOfIt() {
    var lastWrite = new AtomicReference<String>();
    var writes = new Semaphore(0);
    var out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int from, int count) {
            lastWrite.set(new String(bytes, from, count, UTF_8));
            writes.release();
          }
        };
    try (var node = place.builder().stdout(out).start()) {
      for (int round = 0; round < 5; round++) {
        writes.drainPermits();
        var stuck = node.eval("for (;;) process.stdout.write('x')", Object.class);
        writes.acquireUninterruptibly();
        stuck.cancel(false);
        node.eval("new Promise((done) => process.stdout.write('after', done))", Object.class)
            .join();
        assertThat(lastWrite).hasValue("after");
      }
    }
  }

  @Test
  void aMemoryLimitEndsTheRuntime() {
    try (var node = place.builder().memoryLimit(32 << 20).start()) {
      String fill = "kept = []; for (;;) kept.push(new Array(10000).fill(1))";

      assertThatThrownBy(node.eval(fill, Object.class)::join)
          .cause()
          .isInstanceOf(RuntimeEndedException.class)
          .hasMessageContaining("memory limit of 32 MiB");
      assertThat(node.onExit().join()).isEqualTo(134);
    }
  }

  private NodeRuntime offering(Runnable hook) {
    return place.builder().module("host", Runnable.class, hook).start();
  }
}
