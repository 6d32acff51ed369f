package dev.gyre.sim.disk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.AttributeCalls;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.OpenFlags;
import dev.gyre.loop.backend.TreeCalls;
import dev.gyre.sim.choice.Journal;
import java.io.File;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The real disk, as all the hosts of one run see it. Nothing that it shows depends on real time.
 */
public final class SharedDisk {
  private static final Set<String> SET_ATTRIBUTES =
      Set.of("chmod", "fchmod", "chown", "lchown", "fchown", "utimes", "lutimes", "futimes");

  private final Journal journal;
  private final RandomGenerator names;
  private final FileTimes times;
  private final @Nullable Undo undo;

  /** By real descriptor. */
  private final Map<Integer, String> paths = new HashMap<>();

  /** With {@code restores}, it keeps what {@link #restore} needs. */
  public SharedDisk(
      Journal journal, RandomGenerator names, Supplier<Instant> clock, boolean restores) {
    this.journal = journal;
    this.names = names;
    times = new FileTimes(clock);
    undo = restores ? new Undo() : null;
  }

  public FileCalls watch(FileCalls real) {
    return proxy(FileCalls.class, real, real);
  }

  /** Undoes what the run has done to files, if it was asked to be able to. */
  public void restore() {
    if (undo != null) {
      undo.run();
    }
  }

  private <T> T proxy(Class<T> type, T real, FileCalls files) {
    return CallProxy.of(
        type,
        (method, arguments) ->
            switch (method.getName()) {
              case "tree" -> proxy(TreeCalls.class, files.tree(), files);
              case "attributes" -> proxy(AttributeCalls.class, files.attributes(), files);
              case "randomNames" -> names;
              default ->
                  call(
                      files,
                      method.getName(),
                      arguments,
                      () -> CallProxy.forward(real, method, arguments));
            });
  }

  private @Nullable Object call(
      FileCalls files, String name, Object[] arguments, Supplier<@Nullable Object> real) {
    Object first = arguments.length == 0 ? null : arguments[0];
    String path = first instanceof String given ? given : paths.get(first);
    if (path == null) {
      return real.get();
    }
    Supplier<FileStat> stat =
        () ->
            first instanceof Integer fd
                ? files.fstat(fd)
                : name.startsWith("l") ? files.lstat(path) : files.stat(path);
    return switch (name) {
      case "close" -> {
        paths.remove(first);
        yield real.get();
      }
      case "open" -> open(files, path, (Integer) arguments[1], real);
      case "write", "ftruncate" -> change(name, path, stat, real);
      case "mkdir", "unlink", "rmdir" -> changeNames(files, name, null, path, real);
      case "link", "symlink" -> changeNames(files, name, null, (String) arguments[1], real);
      case "rename" -> changeNames(files, name, path, (String) arguments[1], real);
      case String call when SET_ATTRIBUTES.contains(call) -> change(name, path, stat, real);
      default -> {
        journal.touched(name, path, false);
        Object result = real.get();
        yield result instanceof FileStat found
            ? times.shown(found)
            : result instanceof TreeCalls.Cursor listing ? inOrder(listing) : result;
      }
    };
  }

  private Object open(FileCalls files, String path, int flags, Supplier<@Nullable Object> real) {
    boolean mayCreate = (flags & OpenFlags.CREAT) != 0;
    boolean truncates = (flags & OpenFlags.TRUNC) != 0;
    FileStat before = mayCreate || truncates ? ifThere(() -> files.stat(path)) : null;
    boolean creates = mayCreate && before == null;
    journal.touched("open", path, creates || truncates);
    if (undo != null && before != null && truncates) {
      undo.beforeChange(path, before, true);
    }
    int fd = (Integer) requireNonNull(real.get());
    paths.put(fd, path);
    if (creates || truncates) {
      changed(files.fstat(fd), creates ? FileTimes.Change.MADE : FileTimes.Change.CONTENT);
    }
    if (creates) {
      folderChanged(files, path);
    }
    if (undo != null && creates) {
      undo.created(path, true, files.fstat(fd));
    }
    return fd;
  }

  private @Nullable Object change(
      String name, String path, Supplier<FileStat> stat, Supplier<@Nullable Object> real) {
    journal.touched(name, path, true);
    boolean isContent = !SET_ATTRIBUTES.contains(name);
    FileStat before = undo == null ? null : ifThere(stat);
    if (undo != null && before != null) {
      undo.beforeChange(path, before, isContent);
    }
    Object result = real.get();
    FileTimes.Change kind =
        isContent
            ? FileTimes.Change.CONTENT
            : name.endsWith("utimes") ? FileTimes.Change.TIMES : FileTimes.Change.ATTRIBUTES;
    changed(ifThere(stat), kind);
    return result;
  }

  /** {@code from} is a rename's. {@code path} is the name that is made, replaced or removed. */
  private @Nullable Object changeNames(
      FileCalls files,
      String name,
      @Nullable String from,
      String path,
      Supplier<@Nullable Object> real) {
    journal.touched(name, path, true);
    boolean makes = !name.equals("unlink") && !name.equals("rmdir") && from == null;
    if (from != null) {
      journal.touched(name, from, true);
    }
    Runnable done = undo == null || makes ? () -> {} : undo.beforeRemoval(from, path);
    Object result = real.get();
    done.run();
    FileStat made = makes ? ifThere(() -> files.lstat(path)) : null;
    changed(made, name.equals("link") ? FileTimes.Change.ATTRIBUTES : FileTimes.Change.MADE);
    if (undo != null && made != null) {
      undo.created(path, false, made);
    }
    folderChanged(files, path);
    if (from != null) {
      folderChanged(files, from);
      paths.replaceAll((_, open) -> open.equals(from) ? path : open);
    }
    return result;
  }

  private void folderChanged(FileCalls files, String path) {
    String folder = requireNonNullElse(new File(path).getParent(), ".");
    FileStat stat = ifThere(() -> files.stat(folder));
    if (stat != null) {
      times.note(stat, FileTimes.Change.CONTENT);
    }
  }

  private void changed(@Nullable FileStat after, FileTimes.Change how) {
    if (after != null) {
      times.note(after, how);
    }
    if (after != null && undo != null) {
      undo.afterChange(after);
    }
  }

  private static @Nullable FileStat ifThere(Supplier<FileStat> stat) {
    try {
      return stat.get();
    } catch (SystemException _) {
      return null;
    }
  }

  /** A file system lists by hash or by age, and neither is the same in every run. */
  private static TreeCalls.Cursor inOrder(TreeCalls.Cursor real) {
    return new TreeCalls.Cursor() {
      private @Nullable Queue<TreeCalls.Entry> entries;

      @Override
      public TreeCalls.@Nullable Entry next() {
        if (entries == null) {
          Queue<TreeCalls.Entry> all =
              new PriorityQueue<>(Comparator.comparing(TreeCalls.Entry::name));
          for (TreeCalls.Entry entry = real.next(); entry != null; entry = real.next()) {
            all.add(entry);
          }
          entries = all;
        }
        return entries.poll();
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }
}
