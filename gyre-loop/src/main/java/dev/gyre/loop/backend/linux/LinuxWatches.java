package dev.gyre.loop.backend.linux;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.WatchCalls;
import dev.gyre.loop.backend.linux.Inotify.Notice;
import dev.gyre.loop.backend.readiness.QueuedWatch;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Watching through inotify. Its thread empties the kernel's queue while the loop is busy. */
final class LinuxWatches implements WatchCalls {
  private static final int NONE = -1;
  private static final int APPEARED = Inotify.CREATE | Inotify.MOVED_TO;
  private static final int CHANGED = Inotify.MODIFY | Inotify.ATTRIB;

  private final Inotify inotify = new Inotify();
  private final Consumer<Watch> announce;
  private final Thread reader =
      Thread.ofPlatform().daemon().name("gyre-file-watcher").unstarted(this::read);

  /** By the kernel's number for a watch. Guarded by this, as is the state of each. */
  private final Map<Integer, Set<DirectoryWatch>> subscribers = new HashMap<>();

  private LinuxWatches(Consumer<Watch> announce) {
    this.announce = announce;
  }

  static WatchCalls start(Consumer<Watch> announce) {
    LinuxWatches watches = new LinuxWatches(announce);
    watches.reader.start();
    return watches;
  }

  @Override
  public synchronized Watch add(String directory) {
    DirectoryWatch watch = new DirectoryWatch();
    watch.directory = subscribe(directory, watch);
    return watch;
  }

  @Override
  public synchronized Watch add(String directory, String entry) {
    EntryWatch watch = new EntryWatch(directory + '/' + entry, entry);
    watch.file = subscribe(watch.path, watch);
    try {
      watch.directory = subscribe(directory, watch);
    } catch (SystemException failure) {
      // A file can be readable in a directory that is not.
      if (failure.code() != ErrorCode.EACCES) {
        watch.cancel();
        throw failure;
      }
    }
    return watch;
  }

  @Override
  public void close() {
    inotify.interrupt();
    try {
      reader.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void read() {
    try {
      for (List<Notice> batch = inotify.await(); !batch.isEmpty(); batch = inotify.await()) {
        distribute(batch);
      }
    } finally {
      inotify.close();
    }
  }

  private synchronized void distribute(List<Notice> batch) {
    for (Notice notice : batch) {
      if (notice.has(Inotify.QUEUE_OVERFLOW)) {
        subscribers.values().stream()
            .flatMap(Set::stream)
            .distinct()
            .toList()
            .forEach(DirectoryWatch::overflowed);
      } else {
        List.copyOf(subscribers.getOrDefault(notice.watch(), Set.of()))
            .forEach(watch -> watch.hear(notice));
      }
    }
  }

  private int subscribe(String path, DirectoryWatch watch) {
    int number = inotify.add(path);
    subscribers.computeIfAbsent(number, _ -> new LinkedHashSet<>()).add(watch);
    return number;
  }

  private synchronized void unsubscribe(int number, DirectoryWatch watch) {
    Set<DirectoryWatch> others = subscribers.get(number);
    if (others != null && others.remove(watch) && others.isEmpty()) {
      subscribers.remove(number);
      inotify.remove(number);
    }
  }

  private class DirectoryWatch extends QueuedWatch {
    int directory = NONE;

    DirectoryWatch() {
      super(announce);
    }

    @Override
    public void cancel() {
      unsubscribe(directory, this);
    }

    void hear(Notice notice) {
      if (notice.has(Inotify.IGNORED)) {
        offer(Kind.DIRECTORY_GONE, NO_NAME);
      } else if (notice.has(APPEARED)) {
        report(Kind.CREATED, notice.name());
      } else if (notice.has(CHANGED)) {
        report(Kind.MODIFIED, notice.name());
      } else if (notice.has(Inotify.DELETE | Inotify.MOVED_FROM | Inotify.MOVE_SELF)) {
        report(Kind.DELETED, notice.name());
      }
    }

    void overflowed() {
      offer(Kind.OVERFLOW, NO_NAME);
    }

    final void report(Kind kind, String name) {
      try {
        offer(kind, Path.of(name));
      } catch (InvalidPathException _) {
        // The JVM's locale cannot spell it.
        offer(Kind.OVERFLOW, NO_NAME);
      }
    }
  }

  /** Watches the name in its directory, and also the file that last had that name. */
  private final class EntryWatch extends DirectoryWatch {
    final String path;
    int file = NONE;
    private final String name;

    /** A change through the watched name comes from the directory, and then from the file. */
    private boolean expectsEcho;

    /** Whether the file's watch is known to be older than the directory's events that now come. */
    private boolean echoes = true;

    EntryWatch(String path, String name) {
      this.path = path;
      this.name = name;
    }

    @Override
    public void cancel() {
      synchronized (LinuxWatches.this) {
        super.cancel();
        unsubscribe(file, this);
      }
    }

    @Override
    void hear(Notice notice) {
      if (notice.watch() != directory) {
        hearFromFile(notice);
      } else if (notice.name().equals(name) || notice.has(Inotify.IGNORED)) {
        if (notice.has(APPEARED)) {
          followName();
        }
        expectsEcho = echoes && notice.has(CHANGED);
        super.hear(notice);
      }
    }

    @Override
    void overflowed() {
      followName();
      super.overflowed();
    }

    private void hearFromFile(Notice notice) {
      if (notice.has(CHANGED) && notice.name().isEmpty() && !expectsEcho) {
        report(Kind.MODIFIED, name);
      }
      expectsEcho = false;
      echoes = true;
    }

    private void followName() {
      int former = file;
      try {
        file = subscribe(path, this);
      } catch (SystemException _) {
        // It is gone again, or out of reach. The directory still tells what is done by this name.
        file = NONE;
      }
      if (former != file && former != directory) {
        unsubscribe(former, this);
      }
      echoes = false;
      expectsEcho = false;
    }
  }
}
