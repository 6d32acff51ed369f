package dev.gyre.examples.prettier;

import dev.gyre.node.JavaScriptException;
import dev.gyre.node.NodeRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints each file that it is given as Prettier formats it. No Node needs to be installed. */
final class Format {
  /** As much of Prettier's API as this program needs. */
  interface Prettier {
    String format(String source, Options options);
  }

  /** Prettier chooses its parser by the file's name. */
  record Options(String filepath, boolean singleQuote) {}

  private Format() {}

  static void main(String[] files) throws IOException {
    try (var node = NodeRuntime.builder().modules(Format.class.getClassLoader()).start()) {
      Prettier prettier = node.load("prettier", Prettier.class);
      for (String file : files) {
        try {
          IO.print(prettier.format(Files.readString(Path.of(file)), new Options(file, true)));
        } catch (JavaScriptException refused) {
          System.err.println(file + ": " + refused.getMessage());
        }
      }
    }
  }
}
