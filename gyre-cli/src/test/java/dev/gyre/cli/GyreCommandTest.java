package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command's options, output and exit status, as a user of bin/gyre sees them. */
@ExtendWith(Built.class)
class GyreCommandTest {
  @TempDir Path directory;

  @Test
  void runsAFileWithItsArgumentsAndNoWarning() throws Exception {
    Path file = directory.toRealPath().resolve("app.js");
    Files.writeString(file, "console.log(process.argv.join('|')); process.exitCode = 3");
    assertThat(gyre("app.js", "two words", "", "@app.js", "*"))
        .isEqualTo(
            new Outcome(3, Outcome.GYRE.toRealPath() + "|" + file + "|two words||@app.js|*\n", ""));
  }

  @Test
  void evaluatedCodeHasRequireAndTheBuiltIns() throws Exception {
    Files.writeString(directory.resolve("data.json"), "{\"name\": \"a/b\"}");
    assertThat(gyre("-p", "path.basename(require('./data').name) + process.argv[1]", "!"))
        .isEqualTo(new Outcome(0, "b!\n", ""));
  }

  @Test
  void printsHelpAndVersion() throws Exception {
    assertThat(gyre("--help").stdout()).startsWith("Usage: gyre").contains("--microtasks");
    assertThat(gyre("--version").stdout()).matches("gyre \\d+\\.\\d+\\.\\d+\\S*\n");
  }

  @ParameterizedTest
  @CsvSource({"per-callback, a tick b", "per-phase, a b tick"})
  void choosesWhenMicrotasksRun(String mode, String order) throws Exception {
    String code =
        """
        const seen = [];
        setImmediate(() => { seen.push('a'); process.nextTick(() => seen.push('tick')); });
        setImmediate(() => seen.push('b'));
        process.on('exit', () => console.log(...seen));
        """;
    assertThat(gyre("--microtasks=" + mode, "-e", code).stdout()).isEqualTo(order + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          setTimeout(function late() { throw new TypeError('no'); }) | TypeError: no  | late (
          Promise.reject(new Error('unheard'))                       | Error: unheard | app.js:1
          (function deeper() { deeper(); })()                        | RangeError     | at deeper
          let x = ;                                                  | SyntaxError    | app.js:1:9
          require('./absent')                        | Cannot find module './absent'  | app.js
          import { nope } from 'fs';                 | an export named 'nope'         | app.js
          import('./absent.js')                      | Cannot find module             | app.js
          """)
  void reportsAnErrorWithoutAJavaStack(String code, String message, String place) throws Exception {
    Files.writeString(directory.resolve("app.js"), code);
    Outcome outcome = gyre("app.js");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.stdout()).isEmpty();
    assertThat(outcome.stderr()).contains(message, place).doesNotContain(".java", "dev.gyre");
  }

  @Test
  void refusesABadOption() throws Exception {
    assertThat(gyre("--nope"))
        .isEqualTo(new Outcome(9, "", "gyre: bad option: --nope (see gyre --help)\n"));
  }

  @Test
  void refusesAnUnknownBackEnd() throws Exception {
    Outcome outcome = Outcome.ofGyre(directory, Map.of("GYRE_BACKEND", "select"), "-e", "0");
    assertThat(outcome.status()).isEqualTo(9);
    assertThat(outcome.stderr())
        .startsWith("gyre: GYRE_BACKEND")
        .contains("'select'")
        .hasLineCount(1);
  }

  @Test
  void namesTheTopLevelAwaitThatNeverSettles() throws Exception {
    Outcome outcome = gyre("-e", "await 1;\nawait new Promise(() => {});\nawait 3;");
    assertThat(outcome.status()).isEqualTo(13);
    assertThat(outcome.stderr()).endsWith("[eval1]:2\nawait new Promise(() => {});\n");
  }

  @Test
  void saysWhenTheHeapIsFull() throws Exception {
    String code = "for (const kept = []; ; ) kept.push(new Array(1e5).fill(1))";
    Outcome outcome = Outcome.ofGyre(directory, Map.of("GYRE_JAVA_OPTS", "-Xmx100m"), "-e", code);
    assertThat(outcome.status()).isEqualTo(134);
    assertThat(outcome.stderr()).startsWith("gyre: out of memory").hasLineCount(1);
  }

  @Test
  void aFullPortRefusesAMessageAndKeepsItsMemory() throws Exception {
    String code =
        """
        const { port1, port2 } = new MessageChannel();
        let memory;
        const post = () => port1.postMessage(memory, [memory]);
        try {
          for (;;) post((memory = new ArrayBuffer(1 << 20)));
        } catch (error) {
          console.log(error.code, memory.byteLength);
        }
        worker_threads.receiveMessageOnPort(port2);
        post();
        console.log(memory.byteLength);
        """;
    assertThat(Outcome.ofGyre(directory, Map.of("GYRE_JAVA_OPTS", "-Xmx200m"), "-e", code))
        .isEqualTo(new Outcome(0, "ENOBUFS 1048576\n0\n", ""));
  }

  @Test
  void exitsWhileAPoolThreadIsStuck() throws Exception {
    assertThat(Outcome.of(directory, Map.of(), List.of("mkfifo", "pipe")).status()).isZero();
    String code = "fs.open('pipe', 'r', () => {}); fs.stat('.', () => process.exit(5))";
    assertThat(gyre("-e", code)).isEqualTo(new Outcome(5, "", ""));
  }

  @Test
  void recursesAsDeepAsNode() throws Exception {
    assertThat(gyre("-p", "(function f(n) { return n && 1 + f(n - 1); })(10000)").stdout())
        .isEqualTo("10000\n");
  }

  private Outcome gyre(String... arguments) throws Exception {
    return Outcome.ofGyre(directory, Map.of(), arguments);
  }
}
