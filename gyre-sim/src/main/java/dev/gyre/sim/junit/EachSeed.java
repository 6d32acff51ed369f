package dev.gyre.sim.junit;

import static java.util.Objects.requireNonNull;

import dev.gyre.sim.Simulation;
import dev.gyre.sim.choice.Plan;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Chooses the seeds of a {@link SimulationTest}. */
final class EachSeed implements TestTemplateInvocationContextProvider {
  static final String SEED_PROPERTY = "gyre.sim.seed";
  private static final String SEEDS_PROPERTY = "gyre.sim.seeds";
  private static final String ALL_SEEDS_PROPERTY = "gyre.sim.allSeeds";

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return context.getRequiredTestMethod().isAnnotationPresent(SimulationTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    SimulationTest test =
        requireNonNull(context.getRequiredTestMethod().getAnnotation(SimulationTest.class));
    Simulation.Builder settings = Simulation.builder().restoreFiles();
    if (test.longestStallMillis() >= 0) {
      settings.longestStall(Duration.ofMillis(test.longestStallMillis()));
    }
    if (test.timeLimitSeconds() != 0) {
      settings.timeLimit(Duration.ofSeconds(test.timeLimitSeconds()));
    }
    if (test.stepLimit() != 0) {
      settings.stepLimit(test.stepLimit());
    }
    List<Plan> given = given(test, context);
    if (!given.isEmpty()) {
      return given.stream().map(plan -> SeededRun.plain(settings, plan));
    }
    long count = number(context, SEEDS_PROPERTY).orElse((long) test.seeds());
    if (count < 1) {
      throw new ExtensionConfigurationException("A test needs at least one seed, not " + count);
    }
    boolean allSeeds =
        context
            .getConfigurationParameter(ALL_SEEDS_PROPERTY, Boolean::valueOf)
            .orElse(test.allSeeds());
    // JUnit takes the next of these only when it has run the last.
    Campaign campaign = new Campaign(settings, count, allSeeds);
    return Stream.generate(campaign::next)
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow);
  }

  private static List<Plan> given(SimulationTest test, ExtensionContext context) {
    Optional<String> replayed = context.getConfigurationParameter(SEED_PROPERTY);
    try {
      return replayed.isEmpty() && test.replay().isEmpty()
          ? LongStream.of(test.seed()).mapToObj(Plan::of).toList()
          : List.of(Plan.parse(replayed.orElse(test.replay())));
    } catch (IllegalArgumentException refused) {
      String source = replayed.isPresent() ? SEED_PROPERTY : "replay";
      throw new ExtensionConfigurationException(source + " " + refused.getMessage(), refused);
    }
  }

  private static Optional<Long> number(ExtensionContext context, String property) {
    Optional<String> text = context.getConfigurationParameter(property);
    try {
      return text.map(digits -> Long.valueOf(digits.strip()));
    } catch (NumberFormatException notANumber) {
      throw new ExtensionConfigurationException(
          property + " must be a whole number, not '" + text.orElseThrow() + "'", notANumber);
    }
  }
}
