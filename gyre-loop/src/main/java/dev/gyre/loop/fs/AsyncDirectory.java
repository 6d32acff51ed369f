package dev.gyre.loop.fs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open directory. Its calls run on the pool in order, as those of an {@link AsyncFile} do. */
public final class AsyncDirectory {
  private final SyncDirectory directory;
  private final CallQueue queue;

  AsyncDirectory(EventLoop loop, SyncDirectory directory) {
    this.directory = directory;
    queue = new CallQueue(loop, directory.name);
  }

  /** See {@link SyncDirectory#read}. */
  public Promise<List<DirectoryEntry>> read(int maxEntries) {
    return queue.call("readdir", () -> directory.read(maxEntries));
  }

  /** Closes after the earlier calls; later ones fail with EBADF. Repeating it is harmless. */
  public Promise<@Nullable Void> close() {
    return queue.closeOnce(directory::close);
  }

  @Override
  public String toString() {
    return "AsyncDirectory[" + directory.name.text() + "]";
  }
}
