package dev.gyre.loop.backend;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The {@link FileCalls} that set what stat reports. An id of -1 and a null time leave that
 * attribute as it is.
 */
public interface AttributeCalls {
  void chmod(String path, int permissions);

  void fchmod(int fd, int permissions);

  void chown(String path, int userId, int groupId);

  void lchown(String path, int userId, int groupId);

  void fchown(int fd, int userId, int groupId);

  void utimes(String path, @Nullable Instant accessed, @Nullable Instant modified);

  void lutimes(String path, @Nullable Instant accessed, @Nullable Instant modified);

  void futimes(int fd, @Nullable Instant accessed, @Nullable Instant modified);
}
