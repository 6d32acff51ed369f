package dev.gyre.node.path;

import java.io.File;
import java.util.List;

/** Paths as this system spells them, for the work that {@code fs} does on their text. */
public final class HostPaths {
  private static final boolean IS_WINDOWS = File.separatorChar == '\\';

  private HostPaths() {}

  public static String dirname(String path) {
    if (!IS_WINDOWS) {
      return PathParts.dirname(path);
    }
    String parent = new File(path).getParent();
    return parent != null ? parent : new File(path).isAbsolute() ? path : ".";
  }

  /** Where {@code target} leads from the absolute path {@code directory}. */
  public static String resolve(String directory, String target) {
    return IS_WINDOWS
        ? WindowsPaths.resolve(directory, List.of(target))
        : PosixPaths.resolve(directory, List.of(target));
  }

  public static String join(String directory, String name) {
    List<String> parts = List.of(directory, name);
    return IS_WINDOWS ? WindowsPaths.join(parts) : PosixPaths.join(parts);
  }

  /** Whether {@code path} is {@code directory} or lies in it. Both are absolute and normal. */
  public static boolean isWithin(String path, String directory) {
    String separator = File.separator;
    return (path + separator)
        .startsWith(directory.endsWith(separator) ? directory : directory + separator);
  }
}
