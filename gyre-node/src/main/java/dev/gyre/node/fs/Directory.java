package dev.gyre.node.fs;

import dev.gyre.loop.backend.Guarded;
import dev.gyre.loop.backend.TreeCalls;
import dev.gyre.loop.backend.TreeCalls.Entry;
import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** An open directory. */
public final class Directory implements AutoCloseable {
  private final ProgramFiles files;
  private final String path;
  private final Guarded<TreeCalls.Cursor> cursor;

  Directory(ProgramFiles files, String path, Guarded<TreeCalls.Cursor> cursor) {
    this.files = files;
    this.path = path;
    this.cursor = cursor;
  }

  static String child(String directory, String name) {
    return directory.isEmpty() || directory.endsWith("/")
        ? directory + name
        : directory + File.separatorChar + name;
  }

  /** The next entries, each with its type. Only at the end are there none. */
  public synchronized List<Entry> read(int limit) {
    List<Entry> entries = new ArrayList<>();
    cursor.run(
        "readdir",
        open -> {
          Entry entry;
          while (entries.size() < limit && (entry = open.next()) != null) {
            entries.add(entry.type() != 0 ? entry : typed(entry.name()));
          }
        });
    return entries;
  }

  private Entry typed(String name) {
    return new Entry(name, files.typeOf(child(path, name), false));
  }

  @Override
  public void close() {
    cursor.close();
  }
}
