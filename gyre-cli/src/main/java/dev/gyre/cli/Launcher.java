package dev.gyre.cli;

import java.util.Map;
import java.util.TreeMap;

/** What bin/gyre tells the JVM, in system properties, about the way it was called. */
final class Launcher {
  private Launcher() {}

  static String path() {
    return System.getProperty("gyre.launcher", "gyre");
  }

  /** The value of --max-old-space-size for which it sized the heap; empty if it saw none. */
  static String heapMegabytes() {
    return System.getProperty("gyre.launcher.heap", "");
  }

  /** The caller's environment. The launcher sets LC_ALL and _JAVA_SR_SIGNUM for the JVM alone. */
  static Map<String, String> environment() {
    Map<String, String> environment = new TreeMap<>(System.getenv());
    String original = System.getProperty("gyre.launcher.locale");
    if (original != null) {
      environment.compute("LC_ALL", (_, _) -> original.isEmpty() ? null : original);
      environment.remove("_JAVA_SR_SIGNUM");
    }
    return environment;
  }
}
