package dev.gyre.examples;

import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.fs.AsyncDirectory;
import dev.gyre.loop.fs.DirectoryEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * Counts the files and bytes below a directory with several walkers at once: {@code bin/example
 * DirectoryWalk PATH}. A walker hands a subdirectory to a new one while there is room, and
 * otherwise goes down itself, so no queue of directories builds up. Symbolic links are not
 * followed. Only one walker runs at a time, so the counters need no lock.
 */
final class DirectoryWalk {
  private static final int BATCH_SIZE = 64;

  private final EventLoop loop;
  private final int maxWalkers;
  private final Consumer<SystemException> onFailure;
  private final Deferred<Totals> result;
  private int walkers;
  private long directories;
  private long files;
  private long bytes;

  record Totals(long directories, long files, long bytes) {}

  private DirectoryWalk(EventLoop loop, int maxWalkers, Consumer<SystemException> onFailure) {
    this.loop = loop;
    this.maxWalkers = maxWalkers;
    this.onFailure = onFailure;
    result = new Deferred<>(loop);
  }

  static void main(String[] arguments) {
    Path root = Path.of(arguments.length == 0 ? "." : arguments[0]);
    try (var loop = EventLoop.create()) {
      walk(loop, root, 8, failure -> System.err.println(failure.getMessage()))
          .thenAccept(IO::println);
      loop.run();
    }
  }

  /**
   * Has at most {@code maxWalkers} calls in flight. What cannot be read is reported and skipped.
   */
  static Promise<Totals> walk(
      EventLoop loop, Path root, int maxWalkers, Consumer<SystemException> onFailure) {
    var walk = new DirectoryWalk(loop, maxWalkers, onFailure);
    walk.startWalker(root);
    return walk.result.promise();
  }

  private void startWalker(Path directory) {
    walkers++;
    loop.async(
        () -> {
          try {
            visitDirectory(directory);
          } catch (RuntimeException unexpected) {
            result.reject(unexpected);
          }
          if (--walkers == 0) {
            result.resolve(new Totals(directories, files, bytes));
          }
        });
  }

  private void visitDirectory(Path path) {
    try {
      AsyncDirectory directory = loop.files().opendir(path).await();
      directories++;
      try {
        List<DirectoryEntry> batch;
        do {
          batch = directory.read(BATCH_SIZE).await();
          batch.forEach(this::visit);
        } while (!batch.isEmpty());
      } finally {
        directory.close().await();
      }
    } catch (SystemException failure) {
      onFailure.accept(failure);
    }
  }

  private void visit(DirectoryEntry entry) {
    switch (entry.type()) {
      case DIRECTORY -> {
        if (walkers < maxWalkers) {
          startWalker(entry.path());
        } else {
          visitDirectory(entry.path());
        }
      }
      case REGULAR -> measure(entry.path());
      default -> {}
    }
  }

  private void measure(Path file) {
    try {
      // Not "bytes += ...await()": that reads the total first, and others add to it meanwhile.
      long size = loop.files().lstat(file).await().size();
      bytes += size;
      files++;
    } catch (SystemException failure) {
      onFailure.accept(failure);
    }
  }
}
