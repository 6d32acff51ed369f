package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** NODE_OPTIONS and the heap, which only the real command has. */
@ExtendWith(Built.class)
class SettingsCommandTest {
  @TempDir Path directory;

  @Test
  void obeysNodeOptionsAndLetsTheCommandLineOverruleThem() throws Exception {
    Files.writeString(directory.resolve("a b.js"), "globalThis.loaded = true");
    String options =
        "-r \"./a b.js\" --stack-trace-limit=3 --dns-result-order=ipv6first --max_old_space_size=100";
    String shown =
        "[loaded, Error.stackTraceLimit, dns.getDefaultResultOrder(), v8.getHeapStatistics().heap_size_limit < 4e8].join()";

    assertThat(
            Outcome.ofGyre(
                directory, Map.of("NODE_OPTIONS", options), "--stack-trace-limit=4", "-p", shown))
        .isEqualTo(new Outcome(0, "true,4,ipv6first,true\n", ""));
  }

  @Test
  void namesAnOptionThatItCannotObey() throws Exception {
    Files.writeString(directory.resolve(".env"), "NODE_OPTIONS=--frozen-intrinsics");

    Outcome outcome = Outcome.ofGyre(directory, Map.of(), "--env-file=.env", "-e", "0");

    assertThat(outcome.status()).isEqualTo(9);
    assertThat(outcome.stderr()).contains("--frozen-intrinsics is not supported in NODE_OPTIONS");
  }

  @Test
  void saysWhatMadeAFileAnEsModuleWhenItMayNotBeRequired() throws Exception {
    Files.writeString(directory.resolve("package.json"), "{\"type\": \"module\"}");
    Files.writeString(directory.resolve("old.js"), "module.exports = 1");
    Files.writeString(directory.resolve("new.js"), "export default 1");
    Files.writeString(
        directory.resolve("main.cjs"),
        "for (const name of ['./old', './new']) try { require(name) } catch (e) { console.log(e.message) }");

    Outcome outcome =
        Outcome.ofGyre(directory, Map.of(), "--no-experimental-require-module", "main.cjs");

    assertThat(outcome.stdout())
        .containsSubsequence(
            "rename old.js to end in .cjs", "package.json", "change the require of new.js");
  }

  /** Only an engine that shares no code, as the command's, keeps the prototype in the shape. */
  @Test
  void aRepeatedChangeOfPrototypeDoesWhatTheFirstDid() throws Exception {
    Path program = Path.of("src/test/resources/children/prototype-changes.js").toAbsolutePath();

    assertThat(Outcome.ofGyre(directory, Map.of(), program.toString()))
        .isEqualTo(
            new Outcome(
                0,
                """
                properties are kept
                a child sees the new prototype
                a cycle and a closed object are refused
                """,
                ""));
  }

  @Test
  void freesWhatAProgramDropsAndStopsAWorkerThatFillsTheHeap() throws Exception {
    Path program = Path.of("src/test/resources/children/growth.js").toAbsolutePath();

    assertThat(Outcome.ofGyre(directory, Map.of("GYRE_JAVA_OPTS", "-Xmx128m"), program.toString()))
        .isEqualTo(new Outcome(0, Files.readString(program.resolveSibling("growth.out")), ""));
  }
}
