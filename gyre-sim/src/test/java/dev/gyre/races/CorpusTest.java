package dev.gyre.races;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.gyre.sim.junit.SimulationTest;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * With default settings, each race of the corpus is found and named, and no twin raises an alarm.
 */
class CorpusTest {
  private static final Pattern PARTY =
      Pattern.compile("\n  [12]\\. .*\n +\\S*Corpus\\.java:(\\d+)  \\S");

  static Stream<Named<Method>> programs() {
    return Stream.of(Corpus.class.getDeclaredMethods())
        .filter(method -> method.isAnnotationPresent(SimulationTest.class))
        .map(method -> Named.of(method.getName(), method));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void namesBothLinesOfTheRace(Method program) throws IOException {
    List<String> source = Files.readAllLines(Path.of("src/test/java/dev/gyre/races/Corpus.java"));

    List<String> failures = failuresOf(program, false);

    assertThat(failures).as(program.getName()).hasSize(1);
    assertThat(
            PARTY
                .matcher(failures.getFirst())
                .results()
                .map(party -> source.get(Integer.parseInt(party.group(1)) - 1)))
        .as(failures.getFirst())
        .filteredOn(line -> line.endsWith("// RACE"))
        .hasSizeGreaterThanOrEqualTo(2);
  }

  @ParameterizedTest
  @MethodSource("programs")
  void passesTheTwin(Method program) {
    assertThat(failuresOf(program, true)).as(program.getName()).isEmpty();
  }

  private static List<String> failuresOf(Method program, boolean isFixed) {
    Corpus.isFixed = isFixed;
    var listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectMethod(Corpus.class, program))
                .enableImplicitConfigurationParameters(false)
                .build(),
            listener);
    return listener.getSummary().getFailures().stream()
        .map(failure -> failure.getException().getMessage())
        .toList();
  }
}
