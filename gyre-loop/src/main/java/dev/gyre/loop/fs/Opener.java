package dev.gyre.loop.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.TreeCalls;
import dev.gyre.loop.internal.OpenFile;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Opens files and directories from any thread, and knows which are still open when the loop ends.
 */
final class Opener {
  private final FileCalls calls;

  // Guarded by this.
  private final Set<Guarded<?>> open = new HashSet<>();
  private boolean ended;

  Opener(FileCalls calls) {
    this.calls = calls;
  }

  SyncFile file(Path path, int flags, int permissions) {
    FileName name = FileName.of(path);
    return name.call(
        () -> {
          int fd = calls.open(name.text(), flags, permissions);
          return new SyncFile(
              calls, path, guard(OpenFile.borrow(calls, fd), () -> calls.close(fd)));
        });
  }

  SyncDirectory directory(Path path) {
    FileName name = FileName.of(path);
    return name.call(
        () -> {
          TreeCalls.Cursor cursor = calls.tree().opendir(name.text());
          return new SyncDirectory(calls, path, guard(cursor, cursor::close));
        });
  }

  /** Closes everything, now and from now on. */
  void closeAll() {
    for (Guarded<?> each : end()) {
      try {
        each.close();
      } catch (SystemException failure) {
        System.getLogger("dev.gyre.loop")
            .log(Level.WARNING, "A file that was left open failed to close", failure);
      }
    }
  }

  private <R> Guarded<R> guard(R resource, Runnable release) {
    Guarded<R> guarded =
        new Guarded<>(
            resource,
            released -> {
              forget(released);
              release.run();
            });
    // Opening a FIFO can outlast the loop.
    if (!admit(guarded)) {
      guarded.close();
      throw new SystemException(ErrorCode.ECANCELED, "open");
    }
    return guarded;
  }

  private synchronized boolean admit(Guarded<?> guarded) {
    return !ended && open.add(guarded);
  }

  private synchronized void forget(Guarded<?> guarded) {
    open.remove(guarded);
  }

  private synchronized List<Guarded<?>> end() {
    ended = true;
    return List.copyOf(open);
  }
}
