package dev.gyre.node.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.TreeCalls.Entry;
import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Lists a directory or a tree at once. */
public final class Listing {
  static final int MAX_ENTRIES = 1 << 22;

  private Listing() {}

  /** Sorted by name. */
  public static List<Entry> of(ProgramFiles files, String path) {
    try (Directory directory = files.opendir(path)) {
      List<Entry> entries = directory.read(MAX_ENTRIES + 1);
      requireWithinLimit(entries.size(), path);
      entries.sort(Comparator.comparing(Entry::name));
      return entries;
    } catch (SystemException failure) {
      throw new SystemException(failure.code(), "scandir").withPath(path);
    }
  }

  /** Level by level, named from {@code root}. Links are followed where the program may go. */
  public static List<Entry> below(ProgramFiles files, String root) {
    List<Entry> all = new ArrayList<>(of(files, root));
    for (int next = 0; next < all.size(); next++) {
      Entry parent = all.get(next);
      String path = Directory.child(root, parent.name());
      int type = parent.type() == FileStat.SYMBOLIC_LINK ? files.typeOf(path, true) : parent.type();
      if (type == FileStat.DIRECTORY) {
        for (Entry entry : of(files, path)) {
          all.add(new Entry(parent.name() + File.separatorChar + entry.name(), entry.type()));
        }
        requireWithinLimit(all.size(), root);
      }
    }
    return all;
  }

  /** For a search, to which what cannot be listed is empty. */
  static List<Entry> orEmpty(ProgramFiles files, String path) {
    try {
      return of(files, path);
    } catch (SystemException _) {
      return List.of();
    }
  }

  static void requireWithinLimit(int entries, String path) {
    if (entries > MAX_ENTRIES) {
      throw new SystemException(ErrorCode.EFBIG, "scandir").withPath(path);
    }
  }
}
