package dev.gyre.loop.fs;

import java.nio.file.Path;

/** What {@link AsyncFiles#watch} reports. */
public final class FileChange {
  /** A rename is DELETED for the old name and CREATED for the new, even if that existed. */
  public enum Kind {
    CREATED,
    /** The contents or the attributes changed. */
    MODIFIED,
    DELETED,
    /** Changes came faster than the loop took them, and some are lost. Look at the path afresh. */
    OVERFLOW
  }

  private final Kind kind;
  private final Path path;

  FileChange(Kind kind, Path path) {
    this.kind = kind;
    this.path = path;
  }

  public Kind kind() {
    return kind;
  }

  /** The watched path as it was given, or an entry below it. */
  public Path path() {
    return path;
  }

  @Override
  public String toString() {
    return "FileChange[" + kind + ", " + path + "]";
  }
}
