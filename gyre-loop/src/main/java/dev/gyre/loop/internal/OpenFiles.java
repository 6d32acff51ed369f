package dev.gyre.loop.internal;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Opens files from any thread, and knows which are still open when their owner ends. */
public final class OpenFiles {
  private final FileCalls calls;

  // Guarded by this.
  private final Set<OpenFile> open = new HashSet<>();
  private boolean ended;

  public OpenFiles(FileCalls calls) {
    this.calls = calls;
  }

  /** As {@link FileCalls#open}. */
  public OpenFile open(String path, int flags, int permissions) {
    OpenFile file = new OpenFile(calls, calls.open(path, flags, permissions), this::release);
    // Opening a FIFO can outlast the owner.
    if (!admit(file)) {
      file.close();
      throw new SystemException(ErrorCode.ECANCELED, "open");
    }
    return file;
  }

  /** Closes every file, now and from now on. */
  public void closeAll() {
    for (OpenFile file : end()) {
      try {
        file.close();
      } catch (SystemException failure) {
        System.getLogger("dev.gyre.loop")
            .log(Level.WARNING, "A file that was left open failed to close", failure);
      }
    }
  }

  private void release(OpenFile file) {
    synchronized (this) {
      open.remove(file);
    }
    calls.close(file.fd());
  }

  private synchronized boolean admit(OpenFile file) {
    return !ended && open.add(file);
  }

  private synchronized List<OpenFile> end() {
    ended = true;
    return List.copyOf(open);
  }
}
