package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The JVM that bin/gyre sets up. */
@ExtendWith(Built.class)
class LauncherTest {
  @TempDir Path directory;

  @Test
  void compilesHotJavaScript() throws Exception {
    // Compiling in the foreground makes the result independent of the machine's speed.
    String options =
        "-Dpolyglot.engine.TraceCompilation=true -Dpolyglot.engine.BackgroundCompilation=false";
    String code = "function hot(n) { return n + 1; } for (let i = 0; i < 5000; i++) hot(i);";
    assertThat(withJavaOptions(options, code).stderr()).containsPattern("opt done .* hot\\b");
  }

  @Test
  void compiledCodeFollowsAPatternToItsAutomaton() throws Exception {
    String code =
        """
        const find = (text) => /(a+)+b|(c)/.exec(text).index;
        const sum = () => Array.from({ length: 20_000 }, () => find('xac')).reduce((a, b) => a + b);
        console.log(sum(), find('a'.repeat(500) + 'c'), sum(), find('a'.repeat(600) + 'c'));
        """;
    assertThat(withJavaOptions("-Dpolyglot.engine.BackgroundCompilation=false", code))
        .isEqualTo(new Outcome(0, "40000 500 40000 600\n", ""));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void schedulesOnlyC2AsABatchThread() throws Exception {
    // A thread's policy is the 39th field after its name, and 3 is SCHED_BATCH.
    String code =
        """
        const read = (id) => fs.readFileSync(`/proc/self/task/${id}/stat`, 'utf8').split(/ \\(|\\) /);
        const batch = fs.readdirSync('/proc/self/task').flatMap((id) => {
          try { return read(id)[2].split(' ')[38] === '3' ? [read(id)[1]] : []; } catch { return []; }
        });
        console.log(batch.includes('C2 CompilerThre'), batch.includes('gyre-main'));
        """;
    assertThat(Outcome.ofGyre(directory, Map.of("GYRE_BACKEND", "epoll"), "-e", code))
        .isEqualTo(new Outcome(0, "true false\n", ""));
  }

  @Test
  void startsFromTheAotCache() throws Exception {
    assertThat(withJavaOptions("-Xlog:class+load", "0").stdout())
        .contains("dev.gyre.node.runtime.NodeProcess source: shared objects file");
  }

  @Test
  void runsQuietlyWithAnUnusableAotCache() throws Exception {
    Files.writeString(directory.resolve("broken.aot"), "not a cache");
    assertThat(withJavaOptions("-XX:AOTCache=broken.aot", "console.log(1)"))
        .isEqualTo(new Outcome(0, "1\n", ""));
  }

  @Test
  void runsQuietlyWithoutTheJit() throws Exception {
    assertThat(withJavaOptions("-Dtruffle.UseFallbackRuntime=true", "console.log(1)"))
        .isEqualTo(new Outcome(0, "1\n", ""));
  }

  @Test
  void worksThroughASymbolicLink() throws Exception {
    Path link = Files.createSymbolicLink(directory.resolve("a link"), Outcome.GYRE);
    assertThat(Outcome.of(directory, Map.of(), List.of(link.toString(), "-p", "6 * 7")))
        .isEqualTo(new Outcome(0, "42\n", ""));
    Files.delete(link); // JUnit warns of links that lead out of its directory.
  }

  @Test
  void takesNamesAsUtf8InAnyLocaleAndLeavesTheEnvironmentAlone() throws Exception {
    // In a script, because this JVM's own locale may be unable to pass such arguments.
    Files.writeString(
        directory.resolve("run.sh"),
        """
        echo 'console.log(process.argv[2], process.env.WORD, process.env.LC_ALL)' > é.js
        LC_ALL=C WORD=ü "$1" é.js 日本
        unset LC_ALL
        LANG=C WORD=ü "$1" é.js 日本
        rm é.js
        """);
    assertThat(Outcome.of(directory, Map.of(), List.of("sh", "run.sh", Outcome.GYRE.toString())))
        .isEqualTo(new Outcome(0, "日本 ü C\n日本 ü undefined\n", ""));
  }

  private Outcome withJavaOptions(String options, String code) throws Exception {
    return Outcome.ofGyre(directory, Map.of("GYRE_JAVA_OPTS", options), "-e", code);
  }
}
