package dev.gyre.loop.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.Guarded;
import dev.gyre.loop.backend.RawNames;
import dev.gyre.loop.backend.TreeCalls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** An open directory whose calls block. Any thread may use it. Once closed, it fails with EBADF. */
public final class SyncDirectory implements AutoCloseable {
  final FileName name;
  private final FileCalls calls;
  private final Path path;
  private final Guarded<TreeCalls.Cursor> cursor;
  private final Object reading = new Object();

  SyncDirectory(FileCalls calls, Path path, Guarded<TreeCalls.Cursor> cursor) {
    this.calls = calls;
    this.path = path;
    this.cursor = cursor;
    name = FileName.of(path);
  }

  /** The next entries but "." and "..", in the system's order. Only at the end are there none. */
  public List<DirectoryEntry> read(int maxEntries) {
    if (maxEntries < 1) {
      throw new IllegalArgumentException("maxEntries must be at least 1: " + maxEntries);
    }
    synchronized (reading) {
      return name.call(() -> cursor.call("readdir", open -> take(open, maxEntries)));
    }
  }

  /** A read that another thread is in still finishes. Closing again does nothing. */
  @Override
  public void close() {
    name.run(cursor::close);
  }

  @Override
  public String toString() {
    return "SyncDirectory[" + name.text() + "]";
  }

  List<DirectoryEntry> readSorted(int limit) {
    List<DirectoryEntry> entries = limit == 0 ? List.of() : read(limit);
    if (!read(1).isEmpty()) {
      throw new SystemException(ErrorCode.EFBIG, "scandir").withPath(name.text());
    }
    return entries.stream().sorted(Comparator.comparing(DirectoryEntry::name)).toList();
  }

  private List<DirectoryEntry> take(TreeCalls.Cursor open, int maxEntries) {
    List<DirectoryEntry> entries = new ArrayList<>();
    while (entries.size() < maxEntries) {
      TreeCalls.Entry entry = open.next();
      if (entry == null) {
        break;
      }
      entries.add(new DirectoryEntry(path, RawNames.asText(entry.name()), typeOf(entry)));
    }
    return List.copyOf(entries);
  }

  private FileType typeOf(TreeCalls.Entry entry) {
    if (entry.type() != 0) {
      return FileStatus.typeOf(entry.type());
    }
    try {
      return FileStatus.typeOf(calls.lstat(name.text() + "/" + entry.name()).mode());
    } catch (SystemException _) {
      // One entry that is gone or out of reach should not cost the others.
      return FileType.OTHER;
    }
  }
}
