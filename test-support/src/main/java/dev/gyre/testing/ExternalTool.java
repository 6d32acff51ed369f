package dev.gyre.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A program on PATH that a test uses as a peer. */
public record ExternalTool(Path path) {
  /** Skips the test, aloud, if there is none of these and GYRE_REQUIRE_TOOLS is not set. */
  public static ExternalTool named(String... names) {
    Optional<Path> found =
        Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
            .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();
    if (found.isEmpty()) {
      assertNull(System.getenv("GYRE_REQUIRE_TOOLS"), names[0] + " is required, and not on PATH");
      String reason = "SKIPPED: this test needs " + names[0] + " on PATH";
      System.err.println(reason);
      abort(reason);
    }
    return new ExternalTool(found.orElseThrow());
  }

  /** Blocks until it has ended, which must be with 0, and returns its standard output. */
  public String run(String... arguments) throws IOException, InterruptedException {
    List<String> command = Stream.concat(Stream.of(path.toString()), Stream.of(arguments)).toList();
    // A file, since reading a pipe could not be given a time limit.
    Path output = Files.createTempFile("gyre-tool", ".out");
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      process.getOutputStream().close();
      assertTrue(process.waitFor(Duration.ofMinutes(1)), () -> "Still running: " + command);
      assertEquals(0, process.exitValue(), () -> "The exit code of " + command);
      return Files.readString(output);
    } finally {
      process.destroyForcibly();
      Files.delete(output);
    }
  }
}
