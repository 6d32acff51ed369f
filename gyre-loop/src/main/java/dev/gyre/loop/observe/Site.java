package dev.gyre.loop.observe;

import java.util.List;
import java.util.function.Predicate;

/**
 * A line of source in any language.
 *
 * @param file for Java, relative to the root of the sources
 * @param line from 1, or 0 if unknown
 * @param isOwn whether it is the program's, and not Gyre's, the engine's or the JDK's
 */
public record Site(String function, String file, int line, boolean isOwn) {
  private static final List<String> PLATFORM =
      List.of(
          "java.",
          "javax.",
          "jdk.",
          "sun.",
          "com.sun.",
          "dev.gyre.loop.",
          "dev.gyre.http.",
          "dev.gyre.node.",
          "dev.gyre.cli.");

  /** {@code isEngine} knows the classes that run a guest language. */
  public static Site of(StackTraceElement frame, Predicate<String> isEngine) {
    String type = frame.getClassName();
    String folder = type.substring(0, type.lastIndexOf('.') + 1);
    String name = type.substring(folder.length());
    String file = frame.getFileName();
    return new Site(
        name + "." + frame.getMethodName(),
        folder.replace('.', '/') + (file == null ? name : file),
        Math.max(0, frame.getLineNumber()),
        file != null && !isPlatform(type) && !isEngine.test(type));
  }

  /** Whether a class is the JDK's or Gyre's. */
  public static boolean isPlatform(String className) {
    return PLATFORM.stream().anyMatch(className::startsWith);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
