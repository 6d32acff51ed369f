package dev.gyre.sim.junit;

import dev.gyre.sim.Simulation;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test once for each seed, in a new {@link Simulation} that is closed afterwards. The test
 * and its {@code BeforeEach} and {@code AfterEach} methods may take that simulation, or its {@link
 * Simulation#loop}, as parameters. The test runs the loop itself.
 *
 * <p>A failure names its seed. To run that seed alone, set {@link #seed}, or the system property or
 * configuration parameter {@code gyre.sim.seed}. {@code gyre.sim.seeds} overrides {@link #seeds},
 * for a longer search.
 */
@SuppressWarnings("exports") // Only those who use this need JUnit, and they require it themselves.
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(EachSeed.class)
public @interface SimulationTest {
  /** Runs the seeds from 1 to this. */
  int seeds() default 100;

  /** If any are given, runs these seeds and no others. */
  long[] seed() default {};

  /** See {@link Simulation.Builder#timeLimit}. 0 is no limit. */
  long timeLimitSeconds() default 0;

  /** See {@link Simulation.Builder#stepLimit}. 0 is its default. */
  long stepLimit() default 0;
}
