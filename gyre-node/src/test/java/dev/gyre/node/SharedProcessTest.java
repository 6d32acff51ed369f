package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An embedded program's streams and children are its own, and the JVM is not. */
class SharedProcessTest {
  @Test
  void childrenInheritTheRuntimesStreams() {
    var out = new ByteArrayOutputStream();
    var in = new ByteArrayInputStream("typed".getBytes(UTF_8));
    try (var node = NodeRuntime.builder().stdin(in).stdout(out).start()) {
      String code =
          """
          const cp = require('child_process');
          cp.execSync('echo first', { stdio: ['ignore', 'inherit'] });
          new Promise((done) => cp.spawn('cat', { stdio: 'inherit' }).on('close', done))
          """;
      assertThat(node.eval(code, Integer.class).join()).isZero();
    }
    assertThat(out.toString(UTF_8)).isEqualTo("first\ntyped");
  }

  @Test
  void closingKillsTheChildren() {
    ProcessHandle child;
    try (var node = NodeRuntime.builder().start()) {
      long pid =
          node.eval("require('child_process').spawn('sleep', ['600']).pid", Long.class).join();
      child = ProcessHandle.of(pid).orElseThrow();
    }
    assertThat(child.onExit()).succeedsWithin(Duration.ofSeconds(30));
  }

  @Test
  void aTimeoutEndsASynchronousChild() {
    try (var node = NodeRuntime.builder().timeout(Duration.ofSeconds(3)).start()) {
      String code = "require('child_process').execFileSync('sleep', ['600'])";
      assertThatThrownBy(() -> node.eval(code, String.class).join())
          .hasCauseInstanceOf(TimeoutException.class);
      assertThat(node.eval("1 + 1", Integer.class).join()).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "process.umask(0o22)",
        "process.kill(process.pid, 'SIGCONT')",
        "process.setuid(process.getuid())"
      })
  void theJvmIsLeftAlone(String action) {
    assertThat(codeThrownBy(NodeRuntime.builder(), action)).isEqualTo("ERR_GYRE_UNSUPPORTED");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require('child_process').spawn('true')",
        "require('child_process').spawnSync('true')",
        "process.kill(process.pid, 0)"
      })
  void theHostCanForbidProcesses(String action) {
    assertThat(codeThrownBy(NodeRuntime.builder().childProcesses(false), action))
        .isEqualTo("ERR_ACCESS_DENIED");
  }

  private static String codeThrownBy(NodeRuntime.Builder builder, String action) {
    try (var node = builder.start()) {
      return node.eval("try { " + action + "; 'none' } catch (e) { e.code }", String.class).join();
    }
  }
}
