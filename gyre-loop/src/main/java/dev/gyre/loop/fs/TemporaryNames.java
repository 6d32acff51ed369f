package dev.gyre.loop.fs;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.function.Function;

/** Creates something under a name that nobody can guess and nothing else has. */
final class TemporaryNames {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int ATTEMPTS = 16;

  private TemporaryNames() {}

  /** {@code create} must fail with EEXIST if the name is taken. */
  static <T> T create(Path directory, String prefix, Function<Path, T> create) {
    requireNonNull(prefix);
    for (int attempt = 1; ; attempt++) {
      Path name = Path.of(prefix + HexFormat.of().toHexDigits(RANDOM.nextLong()));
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
