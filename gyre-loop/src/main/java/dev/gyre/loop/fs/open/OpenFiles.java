package dev.gyre.loop.fs.open;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.Guarded;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Opens files from any thread, and knows what is still open when their owner ends. */
public final class OpenFiles {
  private final FileCalls calls;

  // Guarded by this.
  private final Set<Guarded<?>> open = new HashSet<>();
  private boolean ended;

  public OpenFiles(FileCalls calls) {
    this.calls = calls;
  }

  /** As {@link FileCalls#open}. */
  public OpenFile open(String path, int flags, int permissions) {
    int fd = calls.open(path, flags, permissions);
    return new OpenFile(calls, fd, guard(fd, () -> calls.close(fd)));
  }

  /** Takes charge of something that has just been opened. */
  public <R> Guarded<R> guard(R resource, Runnable release) {
    Guarded<R> guarded =
        new Guarded<>(
            resource,
            released -> {
              forget(released);
              release.run();
            });
    // Opening a FIFO can outlast the owner.
    if (!admit(guarded)) {
      guarded.close();
      throw new SystemException(ErrorCode.ECANCELED, "open");
    }
    return guarded;
  }

  /** Leaves it to the caller to close the file. */
  public void disown(OpenFile file) {
    forget(file.descriptor);
  }

  /** Closes every file, now and from now on. */
  public void closeAll() {
    for (Guarded<?> file : end()) {
      try {
        file.close();
      } catch (SystemException failure) {
        System.getLogger("dev.gyre.loop")
            .log(Level.WARNING, "A file that was left open failed to close", failure);
      }
    }
  }

  private synchronized void forget(Guarded<?> file) {
    open.remove(file);
  }

  private synchronized boolean admit(Guarded<?> file) {
    return !ended && open.add(file);
  }

  private synchronized List<Guarded<?>> end() {
    ended = true;
    return List.copyOf(open);
  }
}
