package dev.gyre.loop.fs;

import dev.gyre.loop.SystemException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A path as the system takes it, and as errors show it. */
record FileName(String text) {
  static FileName of(Path path) {
    if (!path.getFileSystem().equals(FileSystems.getDefault())) {
      throw new IllegalArgumentException("Not a path of the default file system: " + path.toUri());
    }
    String text = path.toString();
    return new FileName(text.isEmpty() ? "." : text);
  }

  /** Makes a failure of {@code call} name this file. */
  <T extends @Nullable Object> T call(Supplier<T> call) {
    try {
      return call.get();
    } catch (SystemException failure) {
      throw failure.withPath(text);
    }
  }

  /** As {@link #run(Runnable)}, for a rename, link or copy. */
  void run(FileName destination, Runnable action) {
    try {
      action.run();
    } catch (SystemException failure) {
      throw failure.withPath(text).withDestination(destination.text);
    }
  }

  void run(Runnable action) {
    try {
      action.run();
    } catch (SystemException failure) {
      throw failure.withPath(text);
    }
  }
}
