package dev.gyre.loop.fs;

import dev.gyre.loop.backend.OpenFlags;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Turns the JDK's options into {@link OpenFlags}. */
final class OpenOptions {
  private static final int CHANGING = OpenFlags.CREAT | OpenFlags.TRUNC;

  private OpenOptions() {}

  static int toFlags(OpenOption... options) {
    List<OpenOption> given = List.of(options);
    int flags = 0;
    for (OpenOption option : given) {
      flags |= flagsOf(option);
    }
    if (given.contains(StandardOpenOption.WRITE) || given.contains(StandardOpenOption.APPEND)) {
      return flags | (given.contains(StandardOpenOption.READ) ? OpenFlags.RDWR : OpenFlags.WRONLY);
    }
    if ((flags & CHANGING) != 0) {
      throw new IllegalArgumentException("Creating or truncating needs WRITE or APPEND: " + given);
    }
    return flags;
  }

  private static int flagsOf(OpenOption option) {
    return switch (option) {
      case StandardOpenOption.READ, StandardOpenOption.WRITE -> 0;
      case StandardOpenOption.APPEND -> OpenFlags.APPEND;
      case StandardOpenOption.TRUNCATE_EXISTING -> OpenFlags.TRUNC;
      case StandardOpenOption.CREATE -> OpenFlags.CREAT;
      case StandardOpenOption.CREATE_NEW -> OpenFlags.CREAT | OpenFlags.EXCL;
      case StandardOpenOption.SYNC -> OpenFlags.SYNC;
      case StandardOpenOption.DSYNC -> OpenFlags.DSYNC;
      case LinkOption.NOFOLLOW_LINKS -> OpenFlags.NOFOLLOW;
      default -> throw new IllegalArgumentException("Unsupported open option " + option);
    };
  }
}
