package dev.gyre.examples;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.fs.AsyncFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A count in a file, with a race that a simulation finds, and its cure. See docs/simulation.md. */
final class VisitCounter {
  private final AsyncFiles files;
  private final Path file;
  private Promise<@Nullable Void> lastVisit;

  VisitCounter(EventLoop loop, Path file) {
    this.files = loop.files();
    this.file = file;
    lastVisit = Promise.<@Nullable Void>resolve(loop, null);
  }

  /** Wrong: a visit that reads before another has written overwrites that one. */
  Promise<@Nullable Void> visitRacily() {
    return files
        .readString(file)
        .then(Integer::parseInt)
        .<@Nullable Void>thenCompose(count -> files.writeString(file, Integer.toString(count + 1)));
  }

  /** Right: each visit waits for the one before, however that ended. */
  Promise<@Nullable Void> visit() {
    lastVisit = lastVisit.recover(_ -> null).<@Nullable Void>thenCompose(_ -> visitRacily());
    return lastVisit;
  }

  /** Counts three visits at once, in the file that is named. */
  static void main(String[] arguments) {
    Path file = Path.of(arguments.length > 0 ? arguments[0] : "visits.txt");
    try (var loop = EventLoop.create()) {
      if (!Files.exists(file)) {
        loop.files().sync().writeString(file, "0");
      }
      var counter = new VisitCounter(loop, file);
      for (int i = 0; i < 3; i++) {
        counter.visit();
      }
      loop.run();
      IO.println(loop.files().sync().readString(file));
    }
  }
}
