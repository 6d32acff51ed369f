package dev.gyre.loop.observe;

import java.util.List;
import org.jspecify.annotations.Nullable;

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
          "com.oracle.truffle.",
          "com.oracle.js.",
          "org.graalvm.",
          "dev.gyre.loop.",
          "dev.gyre.http.",
          "dev.gyre.node.",
          "dev.gyre.cli.");

  public static Site of(StackTraceElement frame) {
    String type = frame.getClassName();
    String folder = type.substring(0, type.lastIndexOf('.') + 1);
    String name = type.substring(folder.length());
    String file = frame.getFileName();
    return new Site(
        name + "." + frame.getMethodName(),
        folder.replace('.', '/') + (file == null ? name : file),
        Math.max(0, frame.getLineNumber()),
        file != null && isOwn(type));
  }

  /** The innermost of the program's own Java frames in the running callback. */
  public static @Nullable Site ofCaller() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .takeWhile(frame -> !endsCallback(frame.getClassName()))
                    .filter(frame -> isOwn(frame.getClassName()))
                    .findFirst())
        .map(frame -> of(frame.toStackTraceElement()))
        .orElse(null);
  }

  /**
   * Below the loop is whoever ran it. Below the engine are many frames, and only the loop again.
   */
  private static boolean endsCallback(String className) {
    return className.equals("dev.gyre.loop.Phases")
        || className.equals("dev.gyre.loop.Shutdown")
        || className.startsWith("com.oracle.truffle.");
  }

  private static boolean isOwn(String className) {
    return PLATFORM.stream().noneMatch(className::startsWith);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
