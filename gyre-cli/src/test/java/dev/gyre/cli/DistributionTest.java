package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The archive that bin/dist makes, unpacked far from the checkout. */
@ExtendWith(Built.class)
@EnabledOnOs(OS.LINUX)
class DistributionTest {
  @TempDir Path directory;

  @Test
  @Timeout(400)
  void runsOnItsOwnFromAnyFolder() throws Exception {
    sh(
        """
        tar -xzf "$("${1%/*}/dist" .)"
        mv gyre-*/ 'a földer'
        chmod -R a-w 'a földer'
        mkdir path home
        ln -s "$PWD/a földer/bin/gyre" "$(command -v bash)" "$(command -v readlink)" path
        touch unpacked
        """);
    Files.writeString(
        directory.resolve("main.js"),
        """
        function hot(n) { return n + 1; }
        for (let i = 0; i < 5000; i++) hot(i);
        console.log(child_process.execFileSync(process.execPath, ['-p', '6 * 7']).toString());
        """);
    // Neither Java nor Maven is on this PATH. Root may write anywhere, so writes are looked for.
    assertThat(
            sh(
                """
                jit='-Dpolyglot.engine.TraceCompilation=true -Dpolyglot.engine.BackgroundCompilation=false'
                env -i PATH="$PWD/path" GYRE_JAVA_OPTS="$jit -Duser.home=home" gyre -e "$(cat main.js)" 2>&1
                echo "written: $(find 'a földer' home -newer unpacked)."
                chmod -R u+w 'a földer'
                """))
        .containsPattern("opt done .* hot\\b")
        .contains("\n42\n")
        .endsWith("written: .\n");

    assertThat(
            sh(
                """
                'a földer/bin/gyre-prepare'
                GYRE_JAVA_OPTS=-Xlog:class+load path/gyre -e 0 | grep NodeProcess
                mv 'a földer' moved
                moved/bin/gyre -p '"still runs"'
                rm -r path moved
                """))
        .contains("dev.gyre.node.runtime.NodeProcess source: shared objects file")
        .endsWith("still runs\n");
  }

  /** From a file, because this JVM's own locale may be unable to pass such text. */
  private String sh(String script) throws Exception {
    Files.writeString(directory.resolve("step.sh"), script);
    Outcome outcome =
        Outcome.of(directory, Map.of(), List.of("sh", "-e", "step.sh", Outcome.GYRE.toString()));
    assertThat(outcome.stderr()).isEmpty();
    assertThat(outcome.status()).as(outcome.stdout()).isZero();
    return outcome.stdout();
  }
}
