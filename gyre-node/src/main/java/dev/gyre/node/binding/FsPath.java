package dev.gyre.node.binding;

import dev.gyre.loop.SystemException;
import java.io.File;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A path as the program wrote it, and where that led when it did. */
record FsPath(String given, String resolved) {
  /** Not normalised: only the system knows where ".." leads after a link. */
  static FsPath of(String cwd, String given) {
    boolean relative = !given.isEmpty() && !new File(given).isAbsolute();
    return new FsPath(given, relative ? cwd + '/' + given : given);
  }

  /** Calls with the resolved path; a failure names the given one. */
  <T extends @Nullable Object> T apply(Function<String, T> call) {
    try {
      return call.apply(resolved);
    } catch (SystemException failure) {
      throw failure.withPath(given);
    }
  }
}
