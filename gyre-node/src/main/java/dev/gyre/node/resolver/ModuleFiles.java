package dev.gyre.node.resolver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;

/** Everything that finding and loading modules asks of storage. Paths are absolute and normal. */
public interface ModuleFiles {
  boolean isFile(Path path);

  boolean isDirectory(Path path);

  /** The path of an existing file with its links followed. */
  Path realPath(Path file) throws IOException;

  byte[] read(Path file) throws IOException;

  /** The file as UTF-8, without a byte order mark. */
  default String readText(Path file) throws IOException {
    String text = new String(read(file), UTF_8);
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }
}
