package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the command's process ends, as its parent sees that. */
class EndingTest {
  @TempDir Path directory;

  /** Java's own Process cannot tell a signal from the code 128 plus its number. */
  @Test
  void aSignalThatNobodyHearsEndsTheProcess() throws Exception {
    Files.writeString(
        directory.resolve("child.js"),
        """
        const [, , fatal] = process.argv;
        process.once('SIGQUIT', () => {}).once('SIGUSR2', () => process.kill(process.pid, fatal));
        process.once(fatal, () => process.kill(process.pid, fatal));
        process.kill(process.pid, 'SIGUSR2');
        setInterval(() => {}, 1000);
        """);
    String parent =
        """
        for (const words of [['child.js', 'SIGTERM'], ['--doctor', 'child.js', 'SIGTERM']]) {
          const { status, signal, stderr } = child_process.spawnSync(process.execPath, words);
          console.log(status, signal, stderr.includes('gyre doctor'));
        }
        """;
    assertThat(gyre("-e", parent))
        .isEqualTo(new Outcome(0, "null SIGTERM false\nnull SIGTERM true\n", ""));
  }

  @Test
  void aSlowReaderGetsAllThatWasWrittenBeforeExit() throws Exception {
    Files.writeString(
        directory.resolve("child.js"),
        """
        for (let i = 0; i < 4; i++) console.log('x'.repeat(999_999));
        process.stdout.write(Buffer.alloc(4_000_000));
        process.exit(3);
        """);
    String parent =
        """
        const child = child_process.spawn(process.execPath, ['child.js']);
        let size = 0;
        child.stdout.on('data', (chunk) => {
          size += chunk.length;
          child.stdout.pause();
          setTimeout(() => child.stdout.resume(), 2);
        });
        child.on('close', (code) => console.log(code, size));
        """;
    assertThat(gyre("-e", parent)).isEqualTo(new Outcome(0, "3 8000000\n", ""));
  }

  private Outcome gyre(String... arguments) throws Exception {
    return Outcome.ofGyre(directory, Map.of(), arguments);
  }
}
