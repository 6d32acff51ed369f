package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.env.DotEnv;
import dev.gyre.node.env.NodeOptions;
import dev.gyre.node.resolver.ModuleOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The options that Gyre shares with Node and hands on to the program, in the order given. */
record NodeFlags(List<Map.Entry<String, String>> given) {
  private static final Set<String> REJECTION_MODES =
      Set.of("throw", "strict", "warn", "warn-with-error-code", "none");

  NodeFlags() {
    this(new ArrayList<>());
  }

  void add(String name, String value) throws UsageException {
    if (name.equals("--input-type") && !Set.of("commonjs", "module").contains(value)) {
      throw new UsageException("--input-type must be commonjs or module, not '" + value + "'");
    }
    if (name.equals("--unhandled-rejections") && !REJECTION_MODES.contains(value)) {
      throw new UsageException("invalid value for --unhandled-rejections: '" + value + "'");
    }
    if (name.equals("--max-http-header-size") && !value.matches("[0-9]{1,9}")) {
      throw new UsageException(
          "--max-http-header-size must be a count of bytes, not '" + value + "'");
    }
    given.add(Map.entry(NodeOptions.longName(name), value));
    if (has("--tls-min-v1.3") && has("--tls-max-v1.2")) {
      throw new UsageException("either --tls-min-v1.3 or --tls-max-v1.2 can be used, not both");
    }
  }

  boolean has(String name) {
    return given.stream().anyMatch(flag -> flag.getKey().equals(name));
  }

  ModuleOptions moduleOptions() {
    Map<String, List<String>> flags = new TreeMap<>();
    for (Map.Entry<String, String> flag : given) {
      flags.computeIfAbsent(flag.getKey(), _ -> new ArrayList<>()).add(flag.getValue());
    }
    return new ModuleOptions(List.of(), null, flags);
  }

  /** A later file overrides an earlier one, and {@code inherited} overrides them all. */
  Map<String, String> environment(Map<String, String> inherited) throws UsageException {
    Map<String, String> environment = new TreeMap<>();
    for (Map.Entry<String, String> flag : given) {
      if (flag.getKey().startsWith("--env-file")) {
        environment.putAll(readEnvFile(flag.getValue(), flag.getKey().equals("--env-file")));
      }
    }
    environment.putAll(inherited);
    return environment;
  }

  private static Map<String, String> readEnvFile(String file, boolean required)
      throws UsageException {
    try {
      return DotEnv.parse(new String(Files.readAllBytes(Path.of(file)), UTF_8));
    } catch (NoSuchFileException _) {
      if (required) {
        throw new UsageException(file + ": not found");
      }
      System.err.println(file + " not found. Continuing without it.");
      return Map.of();
    } catch (IOException unreadable) {
      throw new UsageException(file + ": cannot be read: " + unreadable.getMessage());
    }
  }
}
