package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** gyre --trace writes its file however the program ends. */
@ExtendWith(Built.class)
class TraceCommandTest {
  private static final Pattern SLICE =
      Pattern.compile(
          "\"cat\":\"(?!iteration|phase|wait)\\w+\",\"name\":\"([^\"]*)\",\"ph\":\"B\"");

  @TempDir Path directory;

  @Test
  void callbacksAreNamedByTheirLinesAndEmptyDrainsAreLeftOut() throws Exception {
    String code =
        """
        setImmediate(() => {
          setTimeout(() => process.exit(3), 5);
          Promise.resolve().then(() => {});
          process.nextTick(() => {});
        });
        """;
    assertThat(run(code, "--trace=trace.json")).isEqualTo(new Outcome(3, "", ""));
    assertThat(slices())
        .startsWith(
            "Main script",
            "Immediate app.js:1",
            "Tick app.js:4",
            "Promise jobs",
            "Timeout[after 5 ms] app.js:2")
        .containsOnlyOnce("Promise jobs");
  }

  @Test
  void anUncaughtExceptionStillGivesAPageWithNamesAsText() throws Exception {
    String code =
        "({ '</script><img>'() { setImmediate(() => { throw 1; }); } })['</script><img>']();";
    assertThat(run(code, "--trace", "trace.html").status()).isEqualTo(1);
    assertThat(directory.resolve("trace.html"))
        .content()
        .contains("\\u003c/script\\u003e\\u003cimg\\u003e")
        .doesNotContain("<img>");
  }

  @Test
  void aBlockedLoopIsWrittenOnSigtermBesideTheDoctorsReport() throws Exception {
    Process process =
        start("setImmediate(() => {\nconsole.log('ready');\nwhile (true);\n});", "--doctor");
    try (BufferedReader stdout = process.inputReader();
        BufferedReader stderr = process.errorReader()) {
      assertThat(stdout.readLine()).isEqualTo("ready");
      process.toHandle().destroy();
      assertThat(stderr.lines()).containsOnlyOnce("gyre doctor: 1 finding");
      assertThat(process.waitFor()).isEqualTo(143);
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(slices()).contains("Immediate app.js:1 (still running)");
    assertThat(directory.resolve("trace.json")).content().contains("Busy callback", "app.js:3");
  }

  @Test
  void aProgramThatOutlivesTheSignalHasItsTraceByThen() throws Exception {
    Process process =
        start(
            "process.on('SIGTERM', () => console.log('heard')); setInterval(() => {}, 1e6); console.log('ready');",
            "--trace-limit=100");
    try (BufferedReader stdout = process.inputReader()) {
      assertThat(stdout.readLine()).isEqualTo("ready");
      process.toHandle().destroy();
      assertThat(stdout.readLine()).isEqualTo("heard");
      assertThat(directory.resolve("trace.json"))
          .content()
          .contains("Main script", "\"maxEvents\":100}")
          .endsWith("]}\n");
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--trace=t.txt | the trace file must end in .html or .json, and 't.txt' does not",
        "--trace=absent/t.html | cannot write the trace to 'absent/t.html': No such directory",
        "--trace=t.html --trace-limit=0 | a trace keeps from 1 to 5000000 events, not 0",
        "--trace-limit=5 | --trace-limit needs --trace=FILE",
      })
  void mistakesAreRefusedBeforeTheProgramStarts(String options, String message) throws Exception {
    assertThat(run("console.log('ran')", options.split(" ", -1)))
        .isEqualTo(new Outcome(9, "", "gyre: " + message + "\n"));
  }

  @Test
  void withoutTheFlagNoneOfItIsLoaded() throws Exception {
    Outcome outcome =
        Outcome.ofGyre(
            directory,
            Map.of("GYRE_JAVA_OPTS", "-Xlog:class+init=info:file=classes.log"),
            "-e",
            "0");
    assertThat(outcome.status()).isZero();
    assertThat(directory.resolve("classes.log"))
        .content()
        .contains("dev/gyre/loop/EventLoop")
        .doesNotContain("dev/gyre/trace");
  }

  private List<String> slices() throws Exception {
    return SLICE
        .matcher(Files.readString(directory.resolve("trace.json")))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private Outcome run(String code, String... options) throws Exception {
    Files.writeString(directory.resolve("app.js"), code);
    String[] arguments = Arrays.copyOf(options, options.length + 1);
    arguments[options.length] = "app.js";
    return Outcome.ofGyre(directory, Map.of(), arguments);
  }

  private Process start(String code, String option) throws Exception {
    Files.writeString(directory.resolve("app.js"), code);
    ProcessBuilder builder =
        new ProcessBuilder(Outcome.GYRE.toString(), "--trace=trace.json", option, "app.js");
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    return builder.directory(directory.toFile()).start();
  }
}
