package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.WatchCalls;
import dev.gyre.loop.backend.readiness.QueuedWatch;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Watching through the JDK's WatchService. That keeps only 512 events for a directory, so they are
 * moved to a longer queue as they come.
 */
final class NioWatches implements WatchCalls {
  private final Map<WatchKey, KeyWatch> watches = new HashMap<>(); // Guarded by this.
  private final Consumer<Watch> announce;
  private final WatchService service;
  private final Thread announcer;

  private NioWatches(WatchService service, Consumer<Watch> announce) {
    this.service = service;
    this.announce = announce;
    announcer = Thread.ofPlatform().daemon().name("gyre-file-watcher").unstarted(this::relay);
  }

  /** As {@link FileCalls#watches}. */
  static WatchCalls start(Consumer<Watch> announce) {
    NioWatches watches =
        new NioWatches(call(() -> FileSystems.getDefault().newWatchService()), announce);
    watches.announcer.start();
    return watches;
  }

  @Override
  public synchronized Watch add(String directory) {
    Path path = NioFiles.parse(directory, "watch");
    WatchKey key =
        call(
            () ->
                path.register(
                    service,
                    StandardWatchEventKinds.ENTRY_CREATE,
                    StandardWatchEventKinds.ENTRY_MODIFY,
                    StandardWatchEventKinds.ENTRY_DELETE));
    return watches.computeIfAbsent(key, KeyWatch::new);
  }

  @Override
  public void close() {
    NioErrors.run("close", service::close);
    try {
      announcer.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void collect(WatchKey key) {
    KeyWatch watch = watches.get(key);
    if (watch != null) {
      watch.collect();
    }
  }

  private void relay() {
    try {
      while (true) {
        collect(service.take());
      }
    } catch (ClosedWatchServiceException | InterruptedException _) {
      // The way this thread is told to end.
    }
  }

  /** The JDK rewords the errors for inotify's two limits. */
  private static <T> T call(NioErrors.Call<T> call) {
    try {
      return call.call();
    } catch (IOException failure) {
      String text = String.valueOf(failure.getMessage());
      if (!text.startsWith("User limit of inotify")) {
        throw NioErrors.translate(failure, "watch");
      }
      SystemException error =
          new SystemException(
              text.contains("watches") ? ErrorCode.ENOSPC : ErrorCode.EMFILE, "watch");
      error.initCause(failure);
      throw error;
    }
  }

  private final class KeyWatch extends QueuedWatch {
    private final WatchKey key;

    KeyWatch(WatchKey key) {
      super(announce);
      this.key = key;
    }

    @Override
    public void cancel() {
      synchronized (NioWatches.this) {
        watches.remove(key);
        key.cancel();
      }
    }

    void collect() {
      key.pollEvents().forEach(this::translate);
      if (!key.reset()) {
        // The key will not be queued for what happened between the two calls above.
        key.pollEvents().forEach(this::translate);
        offer(Kind.DIRECTORY_GONE, NO_NAME);
      }
    }

    private void translate(WatchEvent<?> event) {
      if (!(event.context() instanceof Path name)) {
        offer(Kind.OVERFLOW, NO_NAME);
      } else if (event.kind().equals(StandardWatchEventKinds.ENTRY_CREATE)) {
        offer(Kind.CREATED, name);
      } else {
        boolean deleted = event.kind().equals(StandardWatchEventKinds.ENTRY_DELETE);
        offer(deleted ? Kind.DELETED : Kind.MODIFIED, name);
      }
    }
  }
}
