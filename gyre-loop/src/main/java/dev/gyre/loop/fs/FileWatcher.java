package dev.gyre.loop.fs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.door.LoopDoor;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Reports changes to a path until it is closed, and is active all that time. See {@link
 * AsyncFiles#watch} and {@link AsyncFiles#poll}.
 */
public final class FileWatcher extends Handle {
  private final Path path;
  private final Consumer<FileWatcher> stop;

  FileWatcher(EventLoop loop, Path path, Consumer<FileWatcher> stop) {
    super(LoopDoor.key(loop));
    this.path = path;
    this.stop = stop;
    setActive(true);
  }

  /** The watched path, as it was given. */
  public Path path() {
    return path;
  }

  @Override
  public FileWatcher ref() {
    super.ref();
    return this;
  }

  @Override
  public FileWatcher unref() {
    super.unref();
    return this;
  }

  @Override
  public String toString() {
    return "FileWatcher[" + path + "]";
  }

  @Override
  protected void release() {
    stop.accept(this);
  }

  /** Runs {@code callback} as one of its own, so that what it throws costs no other its turn. */
  void deliver(Runnable callback) {
    LoopDoor.forHandles(loop())
        .inPendingPhase(
            () -> {
              if (!isClosed()) {
                callback.run();
              }
            });
  }
}
