package dev.gyre.loop.observe;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
          "org.junit.",
          "dev.gyre.loop.",
          "dev.gyre.http.",
          "dev.gyre.sim.",
          "dev.gyre.node.",
          "dev.gyre.cli.");

  /** Class files do not say where their sources are. */
  private static final List<String> JAVA_ROOTS =
      List.of("src/main/java", "src/test/java", "src", "");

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

  /** The line itself, if it is Java's and is in a usual source folder of the working directory. */
  public Optional<String> javaText() {
    return line == 0 || !file.endsWith(".java")
        ? Optional.empty()
        : JAVA_ROOTS.stream().map(this::readFrom).flatMap(Optional::stream).findFirst();
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }

  private Optional<String> readFrom(String root) {
    try {
      return new String(Files.readAllBytes(Path.of(root, file)), StandardCharsets.UTF_8)
          .lines()
          .skip(line - 1L)
          .findFirst();
    } catch (IOException | InvalidPathException _) {
      return Optional.empty();
    }
  }
}
