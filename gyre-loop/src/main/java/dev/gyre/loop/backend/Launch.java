package dev.gyre.loop.backend;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What to start, and how. No string holds a NUL.
 *
 * @param variables changes to the environment; an empty one removes the variable
 * @param streams for descriptors 0, 1 and 2
 */
public record Launch(
    List<String> command,
    boolean inheritsEnvironment,
    Map<String, Optional<String>> variables,
    @Nullable Path directory,
    List<Wiring> streams,
    boolean detached) {
  /** Where a child's standard stream leads. */
  public enum Wiring {
    PIPE,
    INHERIT,
    IGNORE
  }
}
