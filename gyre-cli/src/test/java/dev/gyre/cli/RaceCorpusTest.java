package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cli.simulation.Exploration;
import dev.gyre.cli.simulation.Program;
import dev.gyre.node.access.Hosting;
import dev.gyre.node.runtime.Launch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each race of the corpus is found and named, and no twin raises an alarm. The programs share this
 * JVM, so that the engine warms up once.
 */
class RaceCorpusTest {
  private static final int SEEDS = Integer.getInteger("gyre.test.raceSeeds", 25);

  @TempDir Path directory;

  static List<Path> programs() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/races").toAbsolutePath())) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void namesTheRaceAndPassesItsTwin(Path program) throws UsageException {
    Outcome racy = explore(program, "racy");
    Outcome twin = explore(program, "fixed");

    assertThat(racy.status()).as(program.toString()).isOne();
    assertThat(racy.stdout()).containsPattern("\n  1\\. .*\n.*// RACE\n  2\\. .*\n.*// RACE\n");
    assertThat(twin.status()).as(twin.stdout()).isZero();
    assertThat(directory).isEmptyDirectory();
  }

  private Outcome explore(Path program, String argument) throws UsageException {
    var run =
        (Command.Run)
            CommandLine.parse(List.of("--explore=" + SEEDS, program.toString(), argument));
    var report = new ByteArrayOutputStream();
    var launch =
        new Launch(
            run.entry(),
            run.arguments(),
            "gyre",
            run.options(),
            Map.of(),
            directory.toString(),
            report,
            report,
            run.flags().moduleOptions(),
            Hosting.WHOLE_PROCESS);
    int status =
        new Exploration(
                new Program(run.simulation(), launch, run.microtasks()), run.replayWords(), null)
            .run();
    return new Outcome(status, report.toString(UTF_8), "");
  }
}
