package dev.gyre.faults;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a test for each {@link Subject}. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@EnabledOnOs(OS.LINUX)
@Timeout(Fault.LIMIT_SECONDS)
@ParameterizedTest(name = "{0}")
@MethodSource("dev.gyre.faults.Subject#all")
@interface Fault {
  int LIMIT_SECONDS = 1200;

  /** For a server: longer than any test lasts, in milliseconds. */
  int NO_TIMEOUT = LIMIT_SECONDS * 1000;
}
