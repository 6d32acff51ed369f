package dev.gyre.node.env;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The options that Gyre shares with Node, which the command and a worker's {@code execArgv} take.
 *
 * @param flags by long name, each with the values it was given
 * @param unknown the words that are no such option, or that lack their value
 */
public record NodeOptions(Map<String, List<String>> flags, List<String> unknown) {
  private static final Map<String, String> LONG_NAMES =
      Map.of(
          "-r",
          "--require",
          "-C",
          "--conditions",
          "-c",
          "--check",
          "--experimental-loader",
          "--loader",
          "--experimental-test-isolation",
          "--test-isolation");
  private static final Set<String> WITH_VALUE =
      Set.of(
          "--allow-fs-read",
          "--allow-fs-write",
          "--conditions",
          "--disable-warning",
          "--dns-result-order",
          "--env-file",
          "--env-file-if-exists",
          "--import",
          "--input-type",
          "--loader",
          "--inspect-port",
          "--disable-proto",
          "--max-http-header-size",
          "--max-old-space-size",
          "--network-family-autoselection-attempt-timeout",
          "--redirect-warnings",
          "--require",
          "--run",
          "--stack-trace-limit",
          "--test-concurrency",
          "--test-isolation",
          "--test-name-pattern",
          "--test-reporter",
          "--test-reporter-destination",
          "--test-shard",
          "--test-skip-pattern",
          "--test-timeout",
          "--watch-kill-signal",
          "--watch-path",
          "--tls-cipher-list",
          "--trace-require-module",
          "--unhandled-rejections",
          // These tune V8, and no result depends on them.
          "--max-semi-space-size",
          "--v8-pool-size");
  private static final Set<String> SWITCHES =
      Set.of(
          "--abort-on-uncaught-exception",
          "--allow-child-process",
          "--allow-worker",
          "--check",
          "--disallow-code-generation-from-strings",
          "--enable-source-maps",
          "--experimental-vm-modules",
          "--no-experimental-websocket",
          "--pending-deprecation",
          "--expose-gc",
          "--permission",
          "--serve-module-hooks",
          "--test",
          "--test-force-exit",
          "--test-only",
          "--test-update-snapshots",
          "--watch",
          "--watch-preserve-output",
          "--insecure-http-parser",
          "--no-deprecation",
          "--no-network-family-autoselection",
          "--no-warnings",
          "--preserve-symlinks",
          "--preserve-symlinks-main",
          "--throw-deprecation",
          "--tls-max-v1.2",
          "--tls-max-v1.3",
          "--tls-min-v1.2",
          "--tls-min-v1.3",
          "--trace-deprecation",
          "--trace-exit",
          "--no-experimental-require-module",
          "--no-use-system-ca",
          "--trace-warnings",
          "--use-env-proxy",
          "--use-system-ca",
          // What these once turned on is always on.
          "--async-context-frame",
          "--harmony-import-attributes",
          "--use-bundled-ca",
          "--experimental-detect-module",
          "--experimental-fetch",
          "--experimental-global-webcrypto",
          "--experimental-json-modules",
          "--experimental-modules",
          "--experimental-require-module",
          "--experimental-sqlite",
          "--experimental-strip-types",
          "--experimental-test-module-mocks",
          "--experimental-test-snapshots",
          "--experimental-wasm-modules",
          "--experimental-worker",
          "--zero-fill-buffers",
          // What these turn off is always off.
          "--no-addons",
          "--no-node-snapshot",
          "--no-use-openssl-ca");

  public static boolean takesValue(String name) {
    return WITH_VALUE.contains(longName(name));
  }

  /** Whether it is a switch that may have a value after "=". */
  public static boolean mayTakeValue(String name) {
    return InspectOptions.SWITCHES.contains(longName(name));
  }

  public static boolean isSwitch(String name) {
    return SWITCHES.contains(longName(name));
  }

  /** Whether NODE_OPTIONS may have the option with this long name. */
  public static boolean isInheritable(String name) {
    return !name.matches("--(check|env-file.*|run|serve-module-hooks|test|watch.*)");
  }

  public static List<String> inheritable() {
    return Stream.of(WITH_VALUE, SWITCHES, InspectOptions.SWITCHES, LONG_NAMES.keySet())
        .flatMap(Collection::stream)
        .filter(name -> isInheritable(longName(name)))
        .sorted()
        .toList();
  }

  public static String longName(String name) {
    return LONG_NAMES.getOrDefault(name, name.replace('_', '-'));
  }

  /**
   * The words of NODE_OPTIONS. Double quotes keep spaces in a word, and within them a backslash
   * keeps the next character.
   *
   * @throws IllegalArgumentException if a quote is left open
   */
  public static List<String> split(String variable) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean quoted = false;
    for (int at = 0; at < variable.length(); at++) {
      char next = variable.charAt(at);
      if (next == '"') {
        quoted = !quoted;
      } else if (quoted && next == '\\' && at + 1 < variable.length()) {
        word.append(variable.charAt(++at));
      } else if (quoted || !Character.isWhitespace(next)) {
        word.append(next);
      } else {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    if (quoted) {
      throw new IllegalArgumentException("invalid value for NODE_OPTIONS (unterminated string)");
    }
    words.add(word.toString());
    words.removeIf(String::isEmpty);
    return words;
  }

  public static NodeOptions parse(List<String> words) {
    NodeOptions options = new NodeOptions(new TreeMap<>(), new ArrayList<>());
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      String[] parts = word.split("=", 2);
      if (isSwitch(word)) {
        options.add(word, "");
      } else if (mayTakeValue(parts[0])) {
        options.add(parts[0], parts.length == 2 ? parts[1] : "");
      } else if (takesValue(parts[0]) && (parts.length == 2 || rest.hasNext())) {
        options.add(parts[0], parts.length == 2 ? parts[1] : rest.next());
      } else {
        options.unknown.add(word);
      }
    }
    return options;
  }

  private void add(String name, String value) {
    flags.computeIfAbsent(longName(name), _ -> new ArrayList<>()).add(value);
  }
}
