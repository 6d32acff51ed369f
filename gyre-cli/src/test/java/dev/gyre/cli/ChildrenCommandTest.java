package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that fork the command itself. NAME.out holds what real Node printed. */
@ExtendWith(Built.class)
class ChildrenCommandTest {
  private static final Path ROOT = Path.of("src/test/resources/children").toAbsolutePath();

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "sockets-travel, ''",
    "partly-read-socket, ''",
    "launch, ''",
    "tools, ''",
    "vm-modules, ''",
    "debugger, ''",
    "terminal, ''",
    "cluster, SCHED_RR",
    "cluster, SCHED_NONE"
  })
  void printsWhatNodePrints(String name, String argument) throws Exception {
    String program = ROOT.resolve(name + ".js").toString();
    assertThat(Outcome.ofGyre(directory, Map.of(), program, argument))
        .isEqualTo(new Outcome(0, Files.readString(ROOT.resolve(name + ".out")), ""));
  }
}
