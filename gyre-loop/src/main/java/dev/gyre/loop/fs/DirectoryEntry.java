package dev.gyre.loop.fs;

import java.nio.file.Path;

/** One name in a directory. */
public final class DirectoryEntry {
  private final Path directory;
  private final String name;
  private final FileType type;

  DirectoryEntry(Path directory, String name, FileType type) {
    this.directory = directory;
    this.name = name;
    this.type = type;
  }

  /** Bytes that cannot be decoded become U+FFFD. Such a name leads to no file. */
  public String name() {
    return name;
  }

  /** The name, below the directory as that was given. */
  public Path path() {
    return directory.resolve(name);
  }

  /** A symbolic link is not followed. */
  public FileType type() {
    return type;
  }

  @Override
  public String toString() {
    return "DirectoryEntry[" + name + ", " + type + "]";
  }
}
