package dev.gyre.loop.fs;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** Creates something under a name that nobody can guess and nothing else has. */
final class TemporaryNames {
  /** So many, because each replay of a simulation draws the names that the last one left. */
  private static final int ATTEMPTS = 10_000;

  private TemporaryNames() {}

  /** {@code create} must fail with EEXIST if the name is taken. */
  static <T> T create(
      RandomGenerator random, Path directory, String prefix, Function<Path, T> create) {
    requireNonNull(prefix);
    for (int attempt = 1; ; attempt++) {
      Path name = Path.of(prefix + HexFormat.of().toHexDigits(random.nextLong()));
      if (name.getParent() != null) {
        throw new IllegalArgumentException("A prefix cannot name a directory: " + prefix);
      }
      try {
        return create.apply(directory.resolve(name));
      } catch (SystemException failure) {
        if (failure.code() != ErrorCode.EEXIST || attempt == ATTEMPTS) {
          throw failure;
        }
      }
    }
  }
}
