package dev.gyre.node.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.TreeCalls.Entry;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** What {@code fs.rm} does. It removes a link, and never what that leads to. */
public record Removal(boolean recursive, boolean force, int maxRetries, Duration retryDelay) {
  private static final Set<ErrorCode> PASSING =
      Set.of(
          ErrorCode.EBUSY,
          ErrorCode.EMFILE,
          ErrorCode.ENFILE,
          ErrorCode.ENOTEMPTY,
          ErrorCode.EPERM);

  public void remove(ProgramFiles files, String path) {
    FileStat stat = force ? files.find(path, false) : files.lstat(path);
    if (stat == null) {
      return;
    }
    int type = stat.mode() & FileStat.TYPE_MASK;
    if (type == FileStat.DIRECTORY && !recursive) {
      throw Refusals.of(
          "ERR_FS_EISDIR", "Path is a directory", "rm", ErrorCode.EISDIR, "is a directory", path);
    }
    for (int attempt = 1; ; attempt++) {
      try {
        removeTree(files, path, type);
        return;
      } catch (SystemException failure) {
        if (!recursive || attempt > maxRetries || !PASSING.contains(failure.code())) {
          throw failure;
        }
        LockSupport.parkNanos(retryDelay.multipliedBy(attempt).toNanos());
      }
    }
  }

  private static void removeTree(ProgramFiles files, String path, int type) {
    try {
      if (type != FileStat.DIRECTORY) {
        files.unlink(path);
      } else if (!removeIfEmpty(files, path)) {
        for (Entry entry : Listing.of(files, path)) {
          removeTree(files, Directory.child(path, entry.name()), entry.type());
        }
        files.rmdir(path);
      }
    } catch (SystemException failure) {
      // Something else removing it first is no failure.
      if (failure.code() != ErrorCode.ENOENT) {
        throw failure;
      }
    }
  }

  /** An empty directory can be removed without leave to list it. */
  private static boolean removeIfEmpty(ProgramFiles files, String path) {
    try {
      files.rmdir(path);
      return true;
    } catch (SystemException _) {
      return false;
    }
  }
}
