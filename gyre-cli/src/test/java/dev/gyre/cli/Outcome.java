package dev.gyre.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How a command ended, and what it printed. */
record Outcome(int status, String stdout, String stderr) {
  static final Path GYRE = Path.of("../bin/gyre").toAbsolutePath().normalize();

  /** Runs bin/gyre in {@code directory}. */
  static Outcome ofGyre(Path directory, Map<String, String> environment, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(GYRE.toString());
    return of(directory, environment, command);
  }

  static Outcome of(Path directory, Map<String, String> environment, List<String> command)
      throws IOException, InterruptedException {
    Path stdout = Files.createTempFile(directory, "stdout", null);
    Path stderr = Files.createTempFile(directory, "stderr", null);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(stdout.toFile())
            .redirectError(stderr.toFile());
    // The JVM announces these on stderr.
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      return new Outcome(process.waitFor(), Files.readString(stdout), Files.readString(stderr));
    } finally {
      process.destroyForcibly();
    }
  }
}
