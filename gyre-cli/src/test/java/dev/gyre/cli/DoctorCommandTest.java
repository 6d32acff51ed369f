package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** gyre --doctor, at exit and when the program is told to stop. */
@ExtendWith(Built.class)
class DoctorCommandTest {
  private static final int TERMINATED = 143;

  @TempDir Path directory;

  @Test
  void loadingIsNoFindingAndTheExitCodeStays() throws Exception {
    Files.writeString(
        directory.resolve("big.js"), "exports.f = (a) => [a, { a }];\n".repeat(30_000));
    String code = "setTimeout(() => { require('./big'); require('net'); process.exit(3); })";
    assertThat(Outcome.ofGyre(directory, Map.of(), "--doctor", "-e", code))
        .isEqualTo(new Outcome(3, "", "gyre doctor: all clear\n"));
  }

  @Test
  void aStallFarDownTheStackHasItsLine() throws Exception {
    Outcome outcome =
        terminate(
            "console.log('ready');\n(function down(n) {\n  if (n) down(n - 1);\n  while (true);\n})(500);");
    assertThat(outcome.stderr()).contains("Busy callback", "app.js:4\n");
  }

  @Test
  void aForgottenInterval() throws Exception {
    Outcome outcome = terminate("setInterval(() => {}, 250);\nconsole.log('ready');");
    assertThat(outcome.status()).isEqualTo(TERMINATED);
    assertThat(outcome.stderr())
        .contains("Forgotten interval", "app.js:1\n", "| setInterval(() => {}, 250);", "Remedy:");
  }

  @Test
  void aLoopThatIsBlockedForEver() throws Exception {
    Outcome outcome = terminate("console.log('ready');\nwhile (true);");
    assertThat(outcome.status()).isEqualTo(TERMINATED);
    assertThat(outcome.stderr()).contains("Busy callback", "app.js:2\n");
  }

  @Test
  void aServerThatIsToldToStopIsHealthy() throws Exception {
    Outcome outcome =
        terminate(
            "require('net').createServer().listen(0, '127.0.0.1', () => console.log('ready'));");
    assertThat(outcome.status()).isEqualTo(TERMINATED);
    assertThat(outcome.stderr())
        .startsWith("gyre doctor: all clear; kept alive by TcpServer[127.0.0.1:")
        .endsWith("app.js:1\n")
        .hasLineCount(1);
  }

  @Test
  void theProgramsOwnListenerStillEndsIt() throws Exception {
    String code =
        """
        const interval = setInterval(() => {}, 250);
        process.once('SIGTERM', () => { clearInterval(interval); process.exitCode = 4; console.log('bye'); });
        console.log('ready');
        """;
    assertThat(terminate(code)).isEqualTo(new Outcome(4, "bye", "gyre doctor: all clear\n"));
  }

  @Test
  void aBlockedProgramThatListensIsReportedWhileItLives() throws Exception {
    Process process =
        start("process.on('SIGTERM', () => {});\nconsole.log('ready');\nwhile (true);");
    try (BufferedReader stdout = process.inputReader();
        BufferedReader stderr = process.errorReader()) {
      assertThat(stdout.readLine()).isEqualTo("ready");
      process.toHandle().destroy();
      assertThat(stderr.readLine()).isEqualTo("gyre doctor: 1 finding");
      assertThat(process.isAlive()).isTrue();
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  private Outcome terminate(String code) throws Exception {
    Process process = start(code);
    try (BufferedReader stdout = process.inputReader();
        BufferedReader stderr = process.errorReader()) {
      assertThat(stdout.readLine()).isEqualTo("ready");
      // Unlike the process's own method, this leaves its streams open.
      process.toHandle().destroy();
      String report = stderr.lines().map(line -> line + "\n").collect(Collectors.joining());
      return new Outcome(process.waitFor(), stdout.lines().collect(Collectors.joining()), report);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  private Process start(String code) throws Exception {
    Files.writeString(directory.resolve("app.js"), code);
    ProcessBuilder builder = new ProcessBuilder(Outcome.GYRE.toString(), "--doctor", "app.js");
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    return builder.directory(directory.toFile()).start();
  }
}
