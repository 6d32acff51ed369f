package dev.gyre.sim.junit;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.Simulation;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.opentest4j.TestAbortedException;

/** One seed's run of a {@link SimulationTest}. */
final class SeededRun
    implements TestTemplateInvocationContext,
        ParameterResolver,
        TestExecutionExceptionHandler,
        LifecycleMethodExecutionExceptionHandler,
        AfterEachCallback {
  private final Simulation simulation;

  SeededRun(Simulation simulation) {
    this.simulation = simulation;
  }

  @Override
  public String getDisplayName(int index) {
    return "seed " + simulation.seed();
  }

  @Override
  public List<Extension> getAdditionalExtensions() {
    return List.of(this);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == Simulation.class || type == EventLoop.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == EventLoop.class ? simulation.loop() : simulation;
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable failure) {
    throw withSeed(context, failure);
  }

  @Override
  public void handleBeforeEachMethodExecutionException(
      ExtensionContext context, Throwable failure) {
    throw withSeed(context, failure);
  }

  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable failure) {
    throw withSeed(context, failure);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    try {
      simulation.close();
    } catch (RuntimeException | AssertionError failure) {
      throw withSeed(context, failure);
    }
  }

  private AssertionError withSeed(ExtensionContext context, Throwable failure) {
    if (failure instanceof TestAbortedException assumption) {
      throw assumption;
    }
    long seed = simulation.seed();
    String literal = seed == (int) seed ? Long.toString(seed) : seed + "L";
    String testClass = context.getRequiredTestClass().getName();
    String test =
        testClass.substring(testClass.lastIndexOf('.') + 1)
            + "#"
            + context.getRequiredTestMethod().getName();
    return new AssertionError(
        """
        Failed with seed %s: %s
        Replay it with: mvn test -Dtest='%s' -D%s=%s
        or with: @SimulationTest(seed = %s)\
        """
            .formatted(seed, failure, test, EachSeed.SEED_PROPERTY, seed, literal),
        failure);
  }
}
