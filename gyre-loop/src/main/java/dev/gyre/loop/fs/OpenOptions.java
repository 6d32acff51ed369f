package dev.gyre.loop.fs;

import dev.gyre.loop.backend.OpenFlags;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/** Turns the JDK's options into {@link OpenFlags}. */
final class OpenOptions {
  private static final int CHANGING = OpenFlags.CREAT | OpenFlags.TRUNC;

  /** Not a switch: one over the constants of two enums looks their classes up on every call. */
  private static final Map<OpenOption, Integer> FLAGS =
      Map.of(
          StandardOpenOption.READ, 0,
          StandardOpenOption.WRITE, 0,
          StandardOpenOption.APPEND, OpenFlags.APPEND,
          StandardOpenOption.TRUNCATE_EXISTING, OpenFlags.TRUNC,
          StandardOpenOption.CREATE, OpenFlags.CREAT,
          StandardOpenOption.CREATE_NEW, OpenFlags.CREAT | OpenFlags.EXCL,
          StandardOpenOption.SYNC, OpenFlags.SYNC,
          StandardOpenOption.DSYNC, OpenFlags.DSYNC,
          LinkOption.NOFOLLOW_LINKS, OpenFlags.NOFOLLOW);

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
    Integer flags = FLAGS.get(option);
    if (flags == null) {
      throw new IllegalArgumentException("Unsupported open option " + option);
    }
    return flags;
  }
}
