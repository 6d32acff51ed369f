package dev.gyre.sim.junit;

import dev.gyre.sim.Simulation;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Runs a test once for each seed, in a new {@link Simulation} that is closed afterwards. The test
 * and its {@code BeforeEach} and {@code AfterEach} methods may take that simulation, or its {@link
 * Simulation#loop}, as parameters. The test runs the loop itself.
 *
 * <p>The first seed that fails ends the search. The test is then run some more, to narrow that
 * failure down, and fails with the two operations that race and with a run to replay. To run that
 * alone, set {@link #replay}, or the system property or configuration parameter {@code
 * gyre.sim.seed}. {@code gyre.sim.seeds} overrides {@link #seeds}, for a longer search.
 *
 * <p>What the loops have done to files is undone after each run.
 */
@SuppressWarnings("exports") // Only those who use this need JUnit, and they require it themselves.
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(EachSeed.class)
@Execution(ExecutionMode.SAME_THREAD)
public @interface SimulationTest {
  /** How many seeds to try. They go up from 1, past those that would try nothing new. */
  int seeds() default 100;

  /** If any are given, runs these seeds and no others. */
  long[] seed() default {};

  /** If it is given, makes only this run, which the report of a race has named. */
  String replay() default "";

  /**
   * Goes on after a seed has failed, and narrows nothing down. Or set {@code gyre.sim.allSeeds}.
   */
  boolean allSeeds() default false;

  /** See {@link Simulation.Builder#longestStall}. A negative one is its default. */
  long longestStallMillis() default -1;

  /** See {@link Simulation.Builder#timeLimit}. 0 is no limit. */
  long timeLimitSeconds() default 0;

  /** See {@link Simulation.Builder#stepLimit}. 0 is its default. */
  long stepLimit() default 0;
}
