package dev.gyre.sim.disk;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.loop.backend.FileStat;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives the files that a run has changed the virtual times of those changes. */
final class FileTimes {
  enum Change {
    MADE,
    CONTENT,
    ATTRIBUTES,
    /** The program has set them itself. */
    TIMES
  }

  /** Null stands for the real one. */
  private record Times(
      @Nullable Instant modified, Instant changed, @Nullable Instant created, boolean areSet) {}

  private final Supplier<Instant> clock;
  private final Map<FileId, Times> times = new HashMap<>();

  FileTimes(Supplier<Instant> clock) {
    this.clock = clock;
  }

  void note(FileStat file, Change change) {
    Instant now = clock.get();
    Times before = times.getOrDefault(FileId.of(file), new Times(null, now, null, false));
    times.put(
        FileId.of(file),
        switch (change) {
          case MADE -> new Times(now, now, now, false);
          case CONTENT -> new Times(now, now, before.created, false);
          case ATTRIBUTES -> new Times(before.modified, now, before.created, before.areSet);
          case TIMES -> new Times(null, now, before.created, true);
        });
  }

  /** Reading a file and restoring it move its other times, so those follow its modification. */
  FileStat shown(FileStat real) {
    Times known =
        times.getOrDefault(FileId.of(real), new Times(null, real.modified(), null, false));
    Instant modified = requireNonNullElse(known.modified, real.modified());
    return new FileStat(
        real.device(),
        real.mode(),
        real.links(),
        real.userId(),
        real.groupId(),
        real.representedDevice(),
        real.blockSize(),
        real.inode(),
        real.size(),
        real.blocks(),
        known.areSet ? real.accessed() : modified,
        modified,
        known.changed,
        requireNonNullElse(known.created, real.created()));
  }
}
