package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.runtime.Launch;
import dev.gyre.node.runtime.NodeProcess;
import dev.gyre.trace.Doctor;
import dev.gyre.trace.Finding;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each fault lasts until it is found, when a file appears or a FIFO is written to. */
class JavaScriptFaultsTest {
  private static final String PRELUDE =
      """
      const fs = require('fs');
      let calls = 0;
      const found = () => ++calls % 20_000 === 0 && fs.existsSync('found');
      """;

  /** Wide enough that a cold engine on a machine with other work stays below it. */
  private static final Duration THRESHOLD = Duration.ofMillis(500);

  @TempDir Path directory;

  @Test
  void aBusyLoopInTheMainScript() throws Exception {
    Finding finding =
        run(
            Finding.Kind.BUSY_CALLBACK,
            """
      do {
        for (let i = 0; i < 5e6; i++) calls += i % 3; // here
      } while (!fs.existsSync('found'));
      """);
    assertThat(finding.summary()).endsWith("in the main program");
  }

  @Test
  void aBusyPromiseJobIsNoChain() throws Exception {
    run(
        Finding.Kind.BUSY_CALLBACK,
        """
      setTimeout(async () => {
        await null;
        do {
          for (let i = 0; i < 5e6; i++) calls += i % 3; // here
        } while (!fs.existsSync('found'));
      });
      """);
  }

  @Test
  void aLongSynchronousRead() throws Exception {
    makeFifos(1);
    Finding finding =
        run(
            Finding.Kind.SYNCHRONOUS_CALL,
            """
      setTimeout(() => {
        fs.readFileSync('fifo0'); // here
      });
      """);
    assertThat(finding.summary()).contains("readFile fifo0", "timers phase");
  }

  @Test
  void manyShortSynchronousReads() throws Exception {
    run(
        Finding.Kind.SYNCHRONOUS_CALL,
        "while (!fs.existsSync('found')) fs.readFileSync('app.js'); // here");
  }

  @Test
  void endlessTicks() throws Exception {
    run(
        Finding.Kind.MICROTASK_CHAIN,
        """
      (function again() {
        if (found()) return;
        process.nextTick(again); // here
      })();
      """);
  }

  @Test
  void endlessPromiseJobs() throws Exception {
    run(
        Finding.Kind.MICROTASK_CHAIN,
        """
      (function again() {
        if (found()) return;
        Promise.resolve().then(again); // here
      })();
      """);
  }

  @Test
  void endlessAwaits() throws Exception {
    run(
        Finding.Kind.MICROTASK_CHAIN,
        """
      (async () => {
        while (!found()) {
          await null; // here
        }
      })();
      """);
  }

  @Test
  void aFullPool() throws Exception {
    makeFifos(2);
    Finding finding =
        run(
            Finding.Kind.POOL_STARVATION,
            """
      for (const name of ['fifo0', 'fifo1']) fs.readFile(name, () => {}); // here
      fs.stat('app.js', () => {});
      """);
    assertThat(finding.details())
        .anyMatch(line -> line.matches("thread \\d: readFile fifo1 .*"))
        .anyMatch(line -> line.startsWith("waiting: stat app.js"));
  }

  private Finding run(Finding.Kind kind, String code) throws IOException {
    Path file = Files.writeString(directory.toRealPath().resolve("app.js"), PRELUDE + code);
    var out = new ByteArrayOutputStream();
    var launch =
        new Launch(
            new Launch.Script("app.js"),
            List.of(),
            "gyre",
            List.of(),
            Map.of(),
            file.getParent().toString(),
            out,
            out);
    List<Finding> findings = new CopyOnWriteArrayList<>();
    try (EventLoop loop = EventLoop.builder().threadPoolSize(2).build();
        NodeProcess process = new NodeProcess(loop, launch)) {
      Doctor.attach(
          loop,
          THRESHOLD,
          finding -> {
            findings.add(finding);
            if (findings.size() == 1) {
              release();
            }
          });
      assertThat(process.run()).as("%s", out).isZero();
    }
    Finding finding = findings.getFirst();
    assertThat(finding.kind()).as("%s", finding).isEqualTo(kind);
    assertThat(finding.source().orElseThrow().file()).isEqualTo(file.toString());
    assertThat(finding.source().orElseThrow().text().orElseThrow()).endsWith("// here");
    return finding;
  }

  private void makeFifos(int count) throws Exception {
    for (int i = 0; i < count; i++) {
      assertThat(Outcome.of(directory, Map.of(), List.of("mkfifo", "fifo" + i)).status()).isZero();
    }
  }

  private void release() {
    try {
      Files.writeString(directory.resolve("found"), "");
      for (int i = 0; Files.exists(directory.resolve("fifo" + i)); i++) {
        Files.writeString(directory.resolve("fifo" + i), "at last");
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
