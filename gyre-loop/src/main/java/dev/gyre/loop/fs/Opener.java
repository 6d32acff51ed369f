package dev.gyre.loop.fs;

import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.TreeCalls;
import dev.gyre.loop.fs.open.OpenFile;
import dev.gyre.loop.fs.open.OpenFiles;
import java.nio.file.Path;

/**
 * Opens files and directories from any thread, and knows which are still open when the loop ends.
 */
final class Opener {
  private final FileCalls calls;

  private final OpenFiles open;

  Opener(FileCalls calls) {
    this.calls = calls;
    open = new OpenFiles(calls);
  }

  SyncFile file(Path path, int flags, int permissions) {
    FileName name = FileName.of(path);
    return name.call(
        () -> {
          int fd = calls.open(name.text(), flags, permissions);
          return new SyncFile(
              calls, path, open.guard(OpenFile.borrow(calls, fd), () -> calls.close(fd)));
        });
  }

  SyncDirectory directory(Path path) {
    FileName name = FileName.of(path);
    return name.call(
        () -> {
          TreeCalls.Cursor cursor = calls.tree().opendir(name.text());
          return new SyncDirectory(calls, path, open.guard(cursor, cursor::close));
        });
  }

  /** Closes everything, now and from now on. */
  void closeAll() {
    open.closeAll();
  }
}
