package dev.gyre.loop;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test once on each back end. It may take an EventLoop, which is closed afterwards and must
 * have no open handle by then, or an EventLoop.Builder for that back end. If gyre-sim is on the
 * class path, the test also runs on the simulator, under seeds from 1 to 3, or to {@code
 * -Dgyre.test.seeds}.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Tag("loop-test")
@TestTemplate
@ExtendWith(EachBackend.class)
public @interface LoopTest {
  /** False for a test that needs the real world: other threads, processes or their sockets. */
  boolean simulated() default true;
}
