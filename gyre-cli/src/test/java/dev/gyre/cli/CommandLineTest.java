package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.Microtasks;
import dev.gyre.node.runtime.Launch;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  @Test
  void wordsAfterTheFileAreThePrograms() throws UsageException {
    assertThat(parse("--microtasks=per-phase app.js --help -e 1"))
        .isEqualTo(
            new Command.Run(
                new Launch.Script("app.js"),
                Microtasks.PER_PHASE,
                new Diagnostics(false, null, null),
                null,
                List.of("--microtasks=per-phase", "app.js", "--help", "-e", "1"),
                new NodeFlags(),
                List.of("--microtasks=per-phase"),
                List.of("--help", "-e", "1")));
  }

  @Test
  void twoDashesEndTheOptions() throws UsageException {
    assertThat(run("-- -odd.js").entry()).isEqualTo(new Launch.Script("-odd.js"));
    assertThat(run("-e 1 -- --flag").arguments()).containsExactly("--flag");
  }

  @Test
  void aDashMeansStandardInput() throws UsageException {
    assertThat(run("- x").entry()).isEqualTo(new Launch.Stdin(false));
    assertThat(run("-p -").entry()).isEqualTo(new Launch.Stdin(true));
    assertThat(run("- x").arguments()).containsExactly("-", "x");
  }

  @Test
  void interactiveMeansTheReplUnlessThereIsAFile() throws UsageException {
    assertThat(run("-i").entry()).isEqualTo(new Launch.Repl());
    assertThat(run("-i app.js").entry()).isEqualTo(new Launch.Script("app.js"));
  }

  @Test
  void repeatedOptionsKeepTheirOrder() throws UsageException {
    assertThat(run("-r b --import=c --require a app.js").flags().moduleOptions().flags())
        .containsEntry("--require", List.of("b", "a"))
        .containsEntry("--import", List.of("c"));
  }

  @Test
  void microtasksRunPerCallbackByDefault() throws UsageException {
    assertThat(run("app.js").microtasks()).isEqualTo(Microtasks.PER_CALLBACK);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-e a=1", "--eval a=1", "--eval=a=1"})
  void evaluates(String line) throws UsageException {
    assertThat(run(line).entry()).isEqualTo(new Launch.Source("a=1", false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-p -1", "-pe -1", "-p -e -1", "-e -1 -p", "--print=-1"})
  void prints(String line) throws UsageException {
    assertThat(run(line).entry()).isEqualTo(new Launch.Source("-1", true));
  }

  @ParameterizedTest
  @CsvSource({
    "--frobnicate app.js, bad option: --frobnicate",
    "-e, -e requires an argument",
    "--microtasks=never app.js, 'per-callback or per-phase, not ''never'''",
    "--input-type=json -e 1, must be commonjs or module",
    "-c -e 1, not both"
  })
  void namesTheMistake(String line, String message) {
    assertThatThrownBy(() -> parse(line))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  private static Command.Run run(String line) throws UsageException {
    return (Command.Run) parse(line);
  }

  private static Command parse(String line) throws UsageException {
    return CommandLine.parse(List.of(line.split(" ", -1)));
  }
}
