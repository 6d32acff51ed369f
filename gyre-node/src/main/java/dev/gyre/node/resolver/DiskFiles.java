package dev.gyre.node.resolver;

import dev.gyre.node.access.Permissions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The disk. To a search, what the program may not read is not there. */
public record DiskFiles(Permissions permissions) implements ModuleFiles {
  @Override
  public boolean isFile(Path path) {
    // Not isFile(): a program may come from a pipe, such as /dev/stdin.
    return path.toFile().exists()
        && !path.toFile().isDirectory()
        && permissions.mayRead(path.toString());
  }

  @Override
  public boolean isDirectory(Path path) {
    return path.toFile().isDirectory() && permissions.mayRead(path.toString());
  }

  @Override
  public Path realPath(Path file) throws IOException {
    return file.toRealPath();
  }

  @Override
  public byte[] read(Path file) throws IOException {
    permissions.checkRead(file.toString());
    return Files.readAllBytes(file);
  }
}
