package dev.gyre.node.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.node.path.HostPaths;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Makes directories in more than one step. */
public final class Creation {
  private static final String LETTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  private static final int SUFFIX_LENGTH = 6;

  /** So many, because each replay of a simulation draws the names that the last one left. */
  private static final int ATTEMPTS = 10_000;

  private Creation() {}

  /** Returns the first directory that it made, or null if all existed. */
  public static @Nullable String withParents(ProgramFiles files, String path, int permissions) {
    try {
      return ensure(files, path, permissions) ? path : null;
    } catch (SystemException failure) {
      String parent = HostPaths.dirname(path);
      if (failure.code() != ErrorCode.ENOENT || parent.equals(path) || parent.equals(".")) {
        throw failure;
      }
      String first = withParents(files, parent, permissions);
      return ensure(files, path, permissions) && first == null ? path : first;
    }
  }

  /** Makes a directory for its owner alone, and returns its path. */
  public static String temporary(ProgramFiles files, String prefix) {
    RandomGenerator random = files.randomNames();
    for (int attempt = 1; ; attempt++) {
      StringBuilder path = new StringBuilder(prefix);
      random.ints(SUFFIX_LENGTH, 0, LETTERS.length()).forEach(i -> path.append(LETTERS.charAt(i)));
      try {
        files.mkdir(path.toString(), 0700);
        return path.toString();
      } catch (SystemException failure) {
        if (failure.code() != ErrorCode.EEXIST || attempt == ATTEMPTS) {
          throw new SystemException(failure.code(), "mkdtemp").withPath(prefix + "XXXXXX");
        }
      }
    }
  }

  /** False if it was there already. */
  private static boolean ensure(ProgramFiles files, String path, int permissions) {
    try {
      files.mkdir(path, permissions);
      return true;
    } catch (SystemException failure) {
      if (failure.code() != ErrorCode.ENOENT && files.typeOf(path, true) == FileStat.DIRECTORY) {
        return false;
      }
      throw failure;
    }
  }
}
