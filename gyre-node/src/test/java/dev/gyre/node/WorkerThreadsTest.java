package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The workers of an embedded program have its limits and its streams, and end with it. */
class WorkerThreadsTest {
  /** Runs a function in a worker, and gives the promise of its first message. */
  private static final String IN_WORKER =
      """
      globalThis.inWorker = (body) => new Promise((resolve, reject) => {
        const source = `const { parentPort } = require('worker_threads'); (${body})()`;
        new (require('worker_threads').Worker)(source, { eval: true, name: 'embedded' })
          .on('message', resolve).on('error', reject);
      });
      """;

  @Test
  void aWorkerHasTheLimitsAndOutputOfItsRuntime(@TempDir Path folder) {
    var out = new ByteArrayOutputStream();
    var limited = NodeRuntime.builder().readOnlyIn(folder).childProcesses(false).stdout(out);
    try (var node = limited.start()) {
      String code =
          """
          inWorker(() => {
            const attempts = [
              () => fs.readFileSync('/etc/hostname'),
              () => child_process.spawnSync('true'),
              () => process.chdir('/'),
            ];
            fs.writeSync(1, 'direct');
            parentPort.postMessage(attempts.map((attempt) => {
              try { attempt(); } catch ({ code }) { return code; }
            }).join(' '));
          })
          """;
      assertThat(node.eval(IN_WORKER + code, String.class).join())
          .isEqualTo("ERR_ACCESS_DENIED ERR_ACCESS_DENIED ERR_WORKER_UNSUPPORTED_OPERATION");
    }
    assertThat(out.toString(UTF_8)).isEqualTo("direct");
  }

  @Test
  void closingEndsWorkersThatAreBusyWaitingOrNested() {
    try (var node = NodeRuntime.builder().start()) {
      String code =
          """
          Promise.all([
            inWorker(() => {
              parentPort.postMessage(1);
              Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
            }),
            inWorker(() => {
              const inner = new worker_threads.Worker('for (;;);', { eval: true });
              inner.on('online', () => parentPort.postMessage(2));
            }),
          ]).then(String)
          """;
      assertThat(node.eval(IN_WORKER + code, String.class).join()).isEqualTo("1,2");
      assertThat(workerThreads()).hasSize(3);
    }
    assertThat(workerThreads()).isEmpty();
  }

  @Test
  void aTimeoutEndsAWaitOnSharedMemory() {
    try (var node = NodeRuntime.builder().start()) {
      node.eval("cells = new Int32Array(new SharedArrayBuffer(4)); 0", Integer.class).join();
      var waiting = node.eval("Atomics.wait(cells, 0, 0)", String.class);
      assertThatThrownBy(waiting.orTimeout(1, TimeUnit.SECONDS)::join)
          .hasCauseInstanceOf(TimeoutException.class);
      assertThat(node.eval("Atomics.notify(cells, 0)", Integer.class).join()).isZero();
    }
  }

  @Test
  void aBroadcastStaysInItsRuntime() {
    try (var one = NodeRuntime.builder().start();
        var other = NodeRuntime.builder().start()) {
      String open = "channel = new BroadcastChannel('news');";
      one.eval(open + "0", Integer.class).join();
      other.eval(open + "channel.postMessage(1); 0", Integer.class).join();
      String receive = "typeof require('worker_threads').receiveMessageOnPort(channel)";
      assertThat(one.eval(receive, String.class).join()).isEqualTo("undefined");
    }
  }

  private static List<String> workerThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("gyre-worker-"))
        .toList();
  }
}
