package dev.gyre.sim.junit;

import static java.util.Objects.requireNonNull;

import dev.gyre.sim.Simulation;
import java.time.Duration;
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

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return context.getRequiredTestMethod().isAnnotationPresent(SimulationTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    SimulationTest test =
        requireNonNull(context.getRequiredTestMethod().getAnnotation(SimulationTest.class));
    Simulation.Builder settings = Simulation.builder();
    if (test.timeLimitSeconds() != 0) {
      settings.timeLimit(Duration.ofSeconds(test.timeLimitSeconds()));
    }
    if (test.stepLimit() != 0) {
      settings.stepLimit(test.stepLimit());
    }
    return seeds(test, context).mapToObj(seed -> new SeededRun(settings.build(seed)));
  }

  private static LongStream seeds(SimulationTest test, ExtensionContext context) {
    Optional<Long> replayed = number(context, SEED_PROPERTY);
    if (replayed.isPresent()) {
      return LongStream.of(replayed.get());
    }
    if (test.seed().length > 0) {
      return LongStream.of(test.seed());
    }
    long count = number(context, SEEDS_PROPERTY).orElse((long) test.seeds());
    if (count < 1) {
      throw new ExtensionConfigurationException("A test needs at least one seed, not " + count);
    }
    return LongStream.rangeClosed(1, count);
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
