package dev.gyre.node.fs;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.TreeCalls.Entry;
import dev.gyre.loop.fs.AsyncFiles;
import dev.gyre.loop.fs.FileChange;
import dev.gyre.loop.fs.FileWatcher;
import dev.gyre.node.access.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code fs.watch} does: one watcher of the loop for each directory. On the loop's thread. */
public final class TreeWatcher {
  /** Hears what happens below the watched path. */
  public interface Listener {
    /** {@code name} is null when changes were lost. */
    void changed(boolean renamed, @Nullable String name);

    void failed(RuntimeException failure);
  }

  private final ProgramFiles files;
  private final AsyncFiles loopFiles;
  private final String root;
  private final boolean recursive;
  private final Listener listener;

  /** By path from the root, which is "". */
  private final Map<String, FileWatcher> watchers = new HashMap<>();

  private boolean referenced = true;

  public TreeWatcher(
      ProgramFiles files, AsyncFiles loopFiles, String root, boolean recursive, Listener listener) {
    this.files = files;
    this.loopFiles = loopFiles;
    this.root = root;
    this.recursive = recursive;
    this.listener = listener;
  }

  public void start() {
    try {
      watch("", new ArrayList<>());
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  public void setReferenced(boolean referenced) {
    this.referenced = referenced;
    watchers.values().forEach(referenced ? FileWatcher::ref : FileWatcher::unref);
  }

  public void close() {
    watchers.values().forEach(FileWatcher::close);
    watchers.clear();
  }

  /** Collects what is there already: in a new directory, that came before it could be watched. */
  private void watch(String directory, List<String> present) {
    String path = pathOf(directory);
    FileWatcher watcher = files.watch(loopFiles, path, change -> report(directory, change));
    FileWatcher replaced = watchers.put(directory, watcher);
    if (replaced != null) {
      replaced.close();
    }
    if (!referenced) {
      watcher.unref();
    }
    for (Entry entry : recursive ? Listing.orEmpty(files, path) : List.<Entry>of()) {
      String name = Directory.child(directory, entry.name());
      present.add(name);
      if (entry.type() == FileStat.DIRECTORY) {
        watchUnlessGone(name, present);
      }
    }
  }

  private void watchUnlessGone(String directory, List<String> present) {
    try {
      watch(directory, present);
    } catch (SystemException failure) {
      // EINVAL is for a name that is not UTF-8, which a Path cannot hold.
      if (!List.of(ErrorCode.ENOENT, ErrorCode.EACCES, ErrorCode.EINVAL).contains(failure.code())) {
        throw failure;
      }
    }
  }

  private void report(String directory, FileChange change) {
    if (change.kind() == FileChange.Kind.OVERFLOW) {
      rescan(directory);
      listener.changed(true, null);
      return;
    }
    FileWatcher watcher = watchers.get(directory);
    boolean itself = watcher != null && change.path().equals(watcher.path());
    if (itself && !directory.isEmpty()) {
      return; // Its parent reports it.
    }
    String name = Directory.child(directory, String.valueOf(change.path().getFileName()));
    List<String> names = new ArrayList<>(List.of(name));
    try {
      if (recursive && !itself) {
        follow(change.kind(), name, names);
      }
    } catch (SystemException | AccessDeniedException failure) {
      listener.failed(failure);
    }
    names.forEach(each -> listener.changed(change.kind() != FileChange.Kind.MODIFIED, each));
  }

  /** Directories that were made while changes were being lost are not watched yet. */
  private void rescan(String directory) {
    try {
      for (Entry entry : recursive ? Listing.orEmpty(files, pathOf(directory)) : List.<Entry>of()) {
        if (entry.type() == FileStat.DIRECTORY) {
          String name = Directory.child(directory, entry.name());
          FileWatcher known = watchers.get(name);
          if (known == null || known.isClosed()) {
            watchUnlessGone(name, new ArrayList<>());
          }
        }
      }
    } catch (SystemException | AccessDeniedException failure) {
      listener.failed(failure);
    }
  }

  private void follow(FileChange.Kind kind, String name, List<String> present) {
    if (kind == FileChange.Kind.DELETED && watchers.containsKey(name)) {
      for (String watched : List.copyOf(watchers.keySet())) {
        // One that was moved away would go on reporting under its old name.
        if ((watched + '/').startsWith(name + '/')) {
          Optional.ofNullable(watchers.remove(watched)).ifPresent(FileWatcher::close);
        }
      }
    } else if (kind == FileChange.Kind.CREATED
        && files.typeOf(pathOf(name), false) == FileStat.DIRECTORY) {
      watchUnlessGone(name, present);
    }
  }

  private String pathOf(String name) {
    return name.isEmpty() ? root : Directory.child(root, name);
  }
}
