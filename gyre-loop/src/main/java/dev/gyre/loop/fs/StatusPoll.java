package dev.gyre.loop.fs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.NamedWork;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Watches a path by stat. The next one waits for the last, so a slow disk builds no queue. */
final class StatusPoll {
  private static final Duration SHORTEST = Duration.ofMillis(1);
  private static final Duration LONGEST = Duration.ofMillis(Integer.MAX_VALUE);

  private final SyncFiles files;
  private final Consumer<StatusChange> listener;
  private final Timeout timer;
  private final FileWatcher watcher;
  private Look last;

  /** The outcome of one stat: a status or a failure. */
  record Look(@Nullable FileStatus status, @Nullable SystemException failure) {
    static Look at(SyncFiles files, Path path) {
      try {
        return new Look(files.stat(path), null);
      } catch (SystemException failure) {
        return new Look(null, failure);
      }
    }

    boolean differsFrom(Look other) {
      if (status != null && other.status != null) {
        return status.differsFrom(other.status);
      }
      return failure == null || other.failure == null || failure.code() != other.failure.code();
    }

    @Override
    public String toString() {
      return String.valueOf(failure == null ? status : failure.code());
    }
  }

  private StatusPoll(
      EventLoop loop,
      SyncFiles files,
      Path path,
      Duration interval,
      Consumer<StatusChange> listener,
      Look first) {
    this.files = files;
    this.listener = listener;
    last = first;
    // The handle alone decides whether the loop stays alive.
    Timeout timeout = loop.setTimeout(this::look, interval).unref();
    timer = timeout;
    watcher = new FileWatcher(loop, path, _ -> timeout.clear());
  }

  static Promise<FileWatcher> start(
      EventLoop loop,
      SyncFiles files,
      Path path,
      Duration interval,
      Consumer<StatusChange> listener) {
    if (interval.compareTo(SHORTEST) < 0 || interval.compareTo(LONGEST) > 0) {
      return Promise.reject(
          loop,
          new IllegalArgumentException(
              "An interval goes from 1 to 2147483647 ms, not " + interval));
    }
    HandleHost services = LoopDoor.forHandles(loop);
    return loop.queueWork(
            new NamedWork<Look>(WorkKind.FILE, "stat", path, () -> Look.at(files, path)))
        .then(
            first -> {
              if (services.isClosing()) {
                throw new CancellationException("The event loop was closed");
              }
              return new StatusPoll(loop, files, path, interval, listener, first).watcher;
            });
  }

  private void look() {
    Path path = watcher.path();
    watcher
        .loop()
        .queueWork(new NamedWork<Look>(WorkKind.FILE, "stat", path, () -> Look.at(files, path)))
        // A pool that is full or closing says nothing about the file.
        .recover(_ -> last)
        .thenAccept(this::compare);
  }

  private void compare(Look now) {
    if (now.differsFrom(last)) {
      StatusChange change = new StatusChange(last, now);
      watcher.deliver(() -> listener.accept(change));
    }
    last = now;
    timer.refresh();
  }
}
