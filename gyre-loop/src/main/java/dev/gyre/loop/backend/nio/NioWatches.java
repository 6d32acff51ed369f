package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.WatchCalls;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Watching through the JDK's WatchService, which is inotify on Linux. The JDK queues a key once
 * until it is reset, so a directory has at most one announcement on its way.
 */
public final class NioWatches implements WatchCalls {
  private static final Path NO_NAME = Path.of("");

  private final WatchService service;
  private final Thread announcer;

  private NioWatches(WatchService service, Consumer<Watch> announce) {
    this.service = service;
    announcer =
        Thread.ofPlatform()
            .daemon()
            .name("gyre-file-watcher")
            .unstarted(() -> relay(service, announce));
  }

  /** As {@link FileCalls#watches}. */
  public static WatchCalls start(Consumer<Watch> announce) {
    NioWatches watches =
        new NioWatches(call(() -> FileSystems.getDefault().newWatchService()), announce);
    watches.announcer.start();
    return watches;
  }

  @Override
  public Watch add(String directory) {
    Path path = NioFiles.parse(directory, "watch");
    return new KeyWatch(
        call(
            () ->
                path.register(
                    service,
                    StandardWatchEventKinds.ENTRY_CREATE,
                    StandardWatchEventKinds.ENTRY_MODIFY,
                    StandardWatchEventKinds.ENTRY_DELETE)));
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

  private static void relay(WatchService service, Consumer<Watch> announce) {
    try {
      while (true) {
        announce.accept(new KeyWatch(service.take()));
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

  private record KeyWatch(WatchKey key) implements Watch {
    @Override
    public List<Event> take() {
      List<Event> events = new ArrayList<>();
      key.pollEvents().forEach(event -> events.add(translate(event)));
      if (!key.reset()) {
        // No announcement will come for what happened between the two calls above.
        key.pollEvents().forEach(event -> events.add(translate(event)));
        events.add(new Event(Kind.DIRECTORY_GONE, NO_NAME));
      }
      return events;
    }

    @Override
    public void cancel() {
      key.cancel();
    }

    private static Event translate(WatchEvent<?> event) {
      if (!(event.context() instanceof Path name)) {
        return new Event(Kind.OVERFLOW, NO_NAME);
      }
      if (event.kind().equals(StandardWatchEventKinds.ENTRY_CREATE)) {
        return new Event(Kind.CREATED, name);
      }
      boolean deleted = event.kind().equals(StandardWatchEventKinds.ENTRY_DELETE);
      return new Event(deleted ? Kind.DELETED : Kind.MODIFIED, name);
    }
  }
}
