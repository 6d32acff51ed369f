package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.env.DotEnv;
import dev.gyre.node.env.InspectOptions;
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
import org.jspecify.annotations.Nullable;

/** The options that Gyre shares with Node and hands on to the program, in the order given. */
record NodeFlags(List<Map.Entry<String, String>> given) {
  private static final Set<String> REJECTION_MODES =
      Set.of("throw", "strict", "warn", "warn-with-error-code", "none");
  private static final Map<String, String> NUMBERS =
      Map.of(
          "--max-http-header-size", "bytes",
          "--max-old-space-size", "megabytes",
          "--max-semi-space-size", "megabytes",
          "--network-family-autoselection-attempt-timeout", "milliseconds",
          "--stack-trace-limit", "frames",
          "--v8-pool-size", "threads",
          "--test-concurrency", "files",
          "--test-timeout", "milliseconds");

  NodeFlags() {
    this(new ArrayList<>());
  }

  /** These, after those that the environment gives, so that the command line has the last word. */
  NodeFlags after(Map<String, String> environment) throws UsageException {
    NodeOptions inherited;
    try {
      inherited =
          NodeOptions.parse(NodeOptions.split(environment.getOrDefault("NODE_OPTIONS", "")));
    } catch (IllegalArgumentException unterminated) {
      throw new UsageException(String.valueOf(unterminated.getMessage()));
    }
    if (!inherited.unknown().isEmpty()) {
      throw new UsageException(
          inherited.unknown().getFirst() + " is not supported in NODE_OPTIONS (see gyre --help)");
    }
    NodeFlags all = new NodeFlags();
    if ("1".equals(environment.get("NODE_PRESERVE_SYMLINKS"))) {
      all.add("--preserve-symlinks", "");
    }
    if ("1".equals(environment.get("NODE_PENDING_DEPRECATION"))) {
      all.add("--pending-deprecation", "");
    }
    for (Map.Entry<String, List<String>> flag : inherited.flags().entrySet()) {
      if (!NodeOptions.isInheritable(flag.getKey())) {
        throw new UsageException(flag.getKey() + " is not allowed in NODE_OPTIONS");
      }
      for (String value : flag.getValue()) {
        all.add(flag.getKey(), value);
      }
    }
    for (Map.Entry<String, String> flag : given) {
      all.add(flag.getKey(), flag.getValue());
    }
    return all;
  }

  void add(String spelling, String value) throws UsageException {
    String name = NodeOptions.longName(spelling);
    if (name.equals("--input-type") && !value.matches("(commonjs|module)(-typescript)?")) {
      throw new UsageException("--input-type must be commonjs or module, not '" + value + "'");
    }
    if (name.equals("--unhandled-rejections") && !REJECTION_MODES.contains(value)) {
      throw new UsageException("invalid value for --unhandled-rejections: '" + value + "'");
    }
    if (name.equals("--dns-result-order")
        && !Set.of("verbatim", "ipv4first", "ipv6first").contains(value)) {
      throw new UsageException("invalid value for --dns-result-order: '" + value + "'");
    }
    if (name.equals("--trace-require-module") && !value.matches("all|no-node-modules")) {
      throw new UsageException("invalid value for --trace-require-module: '" + value + "'");
    }
    if (name.equals("--disable-proto") && !value.matches("delete|throw")) {
      throw new UsageException("--disable-proto must be delete or throw, not '" + value + "'");
    }
    if (NUMBERS.containsKey(name) && !value.matches("[0-9]{1,9}")) {
      throw new UsageException(
          name + " must be a count of " + NUMBERS.get(name) + ", not '" + value + "'");
    }
    given.add(Map.entry(name, value));
    if (has("--tls-min-v1.3") && has("--tls-max-v1.2")) {
      throw new UsageException("either --tls-min-v1.3 or --tls-max-v1.2 can be used, not both");
    }
  }

  /** The heap's size is fixed before Java runs, so only the launcher can obey that option. */
  void requireHeapSetBy(String launcherSaw) throws UsageException {
    List<String> sizes = moduleOptions().flags().get("--max-old-space-size");
    if (sizes != null && !sizes.getLast().equals(launcherSaw)) {
      throw new UsageException(
          "--max-old-space-size=N must be the first option, or be in the environment's NODE_OPTIONS");
    }
  }

  @Nullable InspectOptions inspect() throws UsageException {
    try {
      return InspectOptions.of(moduleOptions().flags());
    } catch (IllegalArgumentException badAddress) {
      throw new UsageException(String.valueOf(badAddress.getMessage()));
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
