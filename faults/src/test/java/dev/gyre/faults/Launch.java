package dev.gyre.faults;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How a program's JVM is started. */
final class Launch {
  private final List<String> program;
  private final List<String> wrapper = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private final Set<String> options =
      new LinkedHashSet<>(
          List.of(
              "--enable-native-access=ALL-UNNAMED",
              "--sun-misc-unsafe-memory-access=allow",
              "-XX:+UseSerialGC",
              // Else a full collection leaves 5% of the heap as filler, which a histogram counts.
              "-XX:MarkSweepDeadRatio=0",
              "-XX:+ExitOnOutOfMemoryError",
              "-XX:NativeMemoryTracking=summary",
              "-Dtruffle.UseFallbackRuntime=true"));

  Launch(String backend, List<String> program) {
    this.program = program;
    environment.put("GYRE_BACKEND", backend);
    if (!Subject.FULL) {
      withoutC2();
    }
  }

  Launch withoutC2() {
    return option("-XX:TieredStopAtLevel=1");
  }

  Launch option(String option) {
    options.add(option);
    return this;
  }

  Launch variables(Map<String, String> variables) {
    environment.putAll(variables);
    return this;
  }

  Launch descriptorLimit(int limit) {
    wrapper.addAll(List.of("prlimit", "--nofile=" + limit));
    return this;
  }

  Program start() throws IOException {
    List<String> command = new ArrayList<>(wrapper);
    command.add(Subject.tool("java"));
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(program);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    return new Program(builder.start());
  }
}
