package dev.gyre.loop.backend;

import java.nio.file.Path;
import java.util.List;

/** A set of watched directories, from {@link FileCalls#watches}. For one thread at a time. */
public interface WatchCalls {
  /** Watches of one directory are either equal, or each has all its events. */
  Watch add(String directory);

  /**
   * A watch with at least the events of one entry. Where the system can tell, these include changes
   * that are made to that file through another name.
   */
  default Watch add(String directory, String entry) {
    return add(directory);
  }

  /** Ends every watch, and frees the threads and descriptors behind them. */
  void close();

  /** One directory. It keeps a bounded number of events, and past that an OVERFLOW instead. */
  interface Watch {
    /** The events since the last call. After this the watch can be announced again. */
    List<Event> take();

    void cancel();
  }

  /** What happened to an entry, or in the last two cases to the watch. */
  enum Kind {
    CREATED,
    MODIFIED,
    DELETED,
    OVERFLOW,
    DIRECTORY_GONE
  }

  /** {@code name} is empty if the event concerns the directory itself, or the watch. */
  record Event(Kind kind, Path name) {}
}
