package dev.gyre.sim.junit;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.Simulation;
import dev.gyre.sim.choice.Journal;
import dev.gyre.sim.choice.Plan;
import dev.gyre.sim.door.SimulationDoor;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.opentest4j.TestAbortedException;

/** One run of a {@link SimulationTest}. It keeps its first failure until the run is over. */
final class SeededRun
    implements TestTemplateInvocationContext,
        ParameterResolver,
        InvocationInterceptor,
        LifecycleMethodExecutionExceptionHandler,
        AfterEachCallback {
  /** Says, by what it throws, how the run ends for JUnit. */
  interface Judge {
    void judge(@Nullable Throwable failure, ExtensionContext context);
  }

  final Plan plan;
  final Journal journal;

  private final Simulation simulation;
  private final String name;
  private final Judge judge;
  private @Nullable Throwable failure;
  private boolean hasReturned;

  SeededRun(
      Simulation.Builder settings, Plan plan, Journal.Detail detail, String name, Judge judge) {
    this.plan = plan;
    this.name = name;
    this.judge = judge;
    journal = new Journal(detail);
    simulation = SimulationDoor.build(settings, plan, journal, plan.seed());
  }

  /** One that fails if the test does. */
  static SeededRun plain(Simulation.Builder settings, Plan plan) {
    Judge plainly =
        (failure, context) -> {
          if (failure != null) {
            throw verdict(context, plan, plan, failure, "");
          }
        };
    return new SeededRun(settings, plan, Journal.Detail.NONE, "seed " + plan, plainly);
  }

  static AssertionError verdict(
      ExtensionContext context, Plan found, Plan replayed, Throwable failure, String report) {
    long seed = replayed.seed();
    String attribute =
        replayed.choices() != null
            ? "replay = \"" + replayed + '"'
            : "seed = " + seed + (seed == (int) seed ? "" : "L");
    String testClass = context.getRequiredTestClass().getName();
    String test =
        testClass.substring(testClass.lastIndexOf('.') + 1)
            + "#"
            + context.getRequiredTestMethod().getName();
    return new AssertionError(
        """
        Failed with seed %s: %s
        %sReplay it with: mvn test -Dtest='%s' -D%s=%s
        or with: @SimulationTest(%s)\
        """
            .formatted(found, failure, report, test, EachSeed.SEED_PROPERTY, replayed, attribute),
        failure);
  }

  @Nullable Throwable failure() {
    return failure;
  }

  @Override
  public String getDisplayName(int index) {
    return name;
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
  public void interceptTestTemplateMethod(
      Invocation<@Nullable Void> test,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context) {
    if (failure != null) {
      test.skip();
      return;
    }
    try {
      test.proceed();
      hasReturned = true;
    } catch (Throwable thrown) {
      keep(thrown);
    }
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable thrown) {
    keep(thrown);
  }

  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable thrown) {
    keep(thrown);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (hasReturned && SimulationDoor.wasNeverRun(simulation)) {
      keep(
          new AssertionError(
              "The test gave its loop work, and never ran it: call loop.run() or sim.run()"));
    }
    try {
      simulation.close();
    } catch (RuntimeException | AssertionError thrown) {
      keep(thrown);
    }
    judge.judge(failure, context);
  }

  private void keep(Throwable thrown) {
    if (thrown instanceof TestAbortedException assumption) {
      throw assumption;
    }
    if (failure == null) {
      failure = thrown;
    } else if (!failure.equals(thrown)) {
      failure.addSuppressed(thrown);
    }
  }
}
