package dev.gyre.examples.prettier;

import dev.gyre.node.NodeRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Formats one file again and again, with a line after each time: for bench/prettier. */
final class Repeat {
  private Repeat() {}

  static void main(String[] args) throws IOException {
    String source = Files.readString(Path.of(args[0]));
    try (var node = NodeRuntime.builder().modules(Repeat.class.getClassLoader()).start()) {
      Format.Prettier prettier = node.load("prettier", Format.Prettier.class);
      while (!System.out.checkError()) {
        IO.println(prettier.format(source, new Format.Options(args[0], true)).length());
      }
    }
  }
}
