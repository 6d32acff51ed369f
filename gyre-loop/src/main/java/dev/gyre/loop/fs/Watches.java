package dev.gyre.loop.fs;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.WatchCalls;
import dev.gyre.loop.backend.WatchCalls.Watch;
import dev.gyre.loop.spi.HandleHost;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The watchers of one loop. They share one {@link WatchCalls}, since Linux gives a user only 128 by
 * default, and that exists only while there is a watcher.
 */
final class Watches {
  private final EventLoop loop;
  private final HandleHost services;
  private final SyncFiles files;
  private final Map<Watch, Map<FileWatcher, Interest>> watchers = new HashMap<>();
  private @Nullable WatchCalls calls;

  /** {@code only} is the one entry of the directory that matters, or null for all. */
  private record Interest(@Nullable Path only, Consumer<FileChange> listener) {}

  Watches(EventLoop loop, HandleHost services, SyncFiles files) {
    this.loop = loop;
    this.services = services;
    this.files = files;
  }

  /** A file is watched through its directory, and so still is after an editor has replaced it. */
  FileWatcher start(Path path, Consumer<FileChange> listener) {
    if (services.isClosing()) {
      throw new IllegalStateException("The event loop is closed");
    }
    try {
      Path real = files.realpath(path);
      boolean whole = files.stat(real).type() == FileType.DIRECTORY;
      Watch watch =
          whole
              ? open().add(real.toString())
              : open()
                  .add(
                      requireNonNull(real.getParent()).toString(),
                      String.valueOf(real.getFileName()));
      FileWatcher watcher = new FileWatcher(loop, path, closed -> remove(watch, closed));
      watchers
          .computeIfAbsent(watch, _ -> new LinkedHashMap<>())
          .put(watcher, new Interest(whole ? null : real.getFileName(), listener));
      return watcher;
    } catch (SystemException failure) {
      SystemException error = new SystemException(failure.code(), "watch");
      error.initCause(failure);
      throw error.withPath(FileName.of(path).text());
    } finally {
      closeIfIdle();
    }
  }

  private WatchCalls open() {
    if (calls == null) {
      calls = services.backend().files().watches(this::announce);
    }
    return calls;
  }

  /** On the back end's thread, and at most once for each {@link Watch#take}. */
  private void announce(Watch watch) {
    services.post(() -> dispatch(watch));
  }

  private void dispatch(Watch watch) {
    Map<FileWatcher, Interest> interested = watchers.get(watch);
    if (interested != null) {
      for (WatchCalls.Event event : watch.take()) {
        interested.forEach((watcher, interest) -> report(watcher, interest, event));
      }
    }
  }

  private static void report(FileWatcher watcher, Interest interest, WatchCalls.Event event) {
    Path watched = watcher.path();
    Consumer<FileChange> deliver =
        change -> watcher.deliver(() -> interest.listener().accept(change));
    switch (event.kind()) {
      case OVERFLOW -> deliver.accept(new FileChange(FileChange.Kind.OVERFLOW, watched));
      case DIRECTORY_GONE -> {
        if (interest.only() == null) {
          deliver.accept(new FileChange(FileChange.Kind.DELETED, watched));
        }
        watcher.deliver(watcher::close);
      }
      case CREATED, MODIFIED, DELETED -> {
        FileChange.Kind kind = FileChange.Kind.valueOf(event.kind().name());
        if (interest.only() == null) {
          deliver.accept(new FileChange(kind, watched.resolve(event.name())));
        } else if (event.name().equals(interest.only())) {
          deliver.accept(new FileChange(kind, watched));
        }
      }
    }
  }

  private void remove(Watch watch, FileWatcher watcher) {
    Map<FileWatcher, Interest> interested = requireNonNull(watchers.get(watch));
    interested.remove(watcher);
    if (interested.isEmpty()) {
      watchers.remove(watch);
      watch.cancel();
      closeIfIdle();
    }
  }

  private void closeIfIdle() {
    WatchCalls idle = calls;
    if (idle != null && watchers.isEmpty()) {
      calls = null;
      idle.close();
    }
  }
}
