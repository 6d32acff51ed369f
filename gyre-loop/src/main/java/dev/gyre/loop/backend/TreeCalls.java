package dev.gyre.loop.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import org.jspecify.annotations.Nullable;

/** The {@link FileCalls} that list, make and remove names. Each acts as its POSIX namesake. */
public interface TreeCalls {
  Cursor opendir(String path);

  void mkdir(String path, int permissions);

  void rmdir(String path);

  void unlink(String path);

  void rename(String from, String to);

  void link(String existing, String link);

  void symlink(String target, String link);

  String readlink(String path);

  String realpath(String path);

  /** Sets the whole process's mask for the permissions of new files, and returns the old one. */
  default int umask(int mask) {
    throw new SystemException(ErrorCode.ENOTSUP, "umask");
  }

  /** An open directory, for one thread at a time. */
  interface Cursor {
    /** The next entry but "." and "..", or null at the end. */
    @Nullable Entry next();

    /** Must be called once, and last. */
    void close();
  }

  /** {@code type} is one of {@link FileStat}'s, or 0 if the listing does not tell. */
  record Entry(String name, int type) {}
}
