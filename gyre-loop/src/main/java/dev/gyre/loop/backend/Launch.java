package dev.gyre.loop.backend;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What to start, and how. No string holds a NUL.
 *
 * @param variables changes to the environment; an empty one removes the variable
 * @param streams for descriptors 0, 1, 2 and any more. On nio, more or a shared one is ENOTSUP
 * @param alias the name that the program is told it has, if not its own. ENOTSUP on nio
 */
public record Launch(
    List<String> command,
    boolean inheritsEnvironment,
    Map<String, Optional<String>> variables,
    @Nullable Path directory,
    List<Wiring> streams,
    boolean detached,
    @Nullable String alias) {
  /** The same, but for where one descriptor leads. */
  public Launch with(int fd, Wiring wiring) {
    List<Wiring> changed = new ArrayList<>(streams);
    changed.set(fd, wiring);
    return new Launch(command, inheritsEnvironment, variables, directory, changed, detached, alias);
  }

  /** Where a descriptor of the child leads. */
  public sealed interface Wiring {}

  /** A descriptor of this process, which the child gets a copy of. */
  public record Shared(int fd) implements Wiring {}

  /** As {@code Stdio}. Past descriptor 2, a pipe goes both ways. */
  public enum Route implements Wiring {
    PIPE,
    INHERIT,
    IGNORE
  }
}
