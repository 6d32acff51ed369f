package dev.gyre.node.fs;

import static dev.gyre.node.fs.FsJobs.withoutResult;

import dev.gyre.loop.backend.FileSystemStat;
import dev.gyre.loop.backend.TreeCalls.Entry;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The file calls on names and directories. See {@link FsJobs} for their arguments. */
final class FsTreeBinding {
  private FsTreeBinding() {}

  static Exports create(Host host, Storage storage) {
    FsJobs jobs = new FsJobs(new Exports(), host, storage);
    defineNames(jobs);
    defineAttributes(jobs);
    defineListings(jobs);
    defineWalks(jobs);
    jobs.exports().function("watch", a -> watch(host, jobs.files(), a));
    return jobs.exports();
  }

  private static void defineNames(FsJobs jobs) {
    jobs.onPath("unlink", (files, path, _) -> withoutResult(() -> files.unlink(path)));
    jobs.onPath("rmdir", (files, path, _) -> withoutResult(() -> files.rmdir(path)));
    jobs.onPath("readlink", (files, path, _) -> () -> files.readlink(path));
    jobs.onPath("mkdtemp", (files, prefix, _) -> () -> Creation.temporary(files, prefix));
    jobs.onPath("rename", (files, path, a) -> with(path, a.string(2), files::rename));
    jobs.onPath("link", (files, path, a) -> with(path, a.string(2), files::link));
    jobs.onPath("symlink", (files, path, a) -> with(path, a.string(2), files::symlink));
    jobs.onPath("mkdir", (files, path, a) -> with(path, a.int32(2), files::mkdir));
    jobs.onPath(
        "mkdirs",
        (files, path, a) -> {
          int mode = a.int32(2);
          return () -> Creation.withParents(files, path, mode);
        });
    jobs.onPath(
        "copyFile",
        (files, path, a) -> {
          int mode = a.int32(3);
          return with(path, a.string(2), (from, to) -> files.copyFile(from, to, mode));
        });
    jobs.onPath(
        "rm",
        (files, path, a) -> {
          Duration delay = Duration.ofMillis(a.int64(5));
          return with(files, path, new Removal(a.bool(2), a.bool(3), a.int32(4), delay)::remove);
        });
  }

  private static void defineAttributes(FsJobs jobs) {
    jobs.onPath("statfs", (files, path, _) -> () -> fields(files.statfs(path)));
    jobs.onPath("chmod", (files, path, a) -> with(path, a.int32(2), files::chmod));
    jobs.onPath(
        "chown",
        (files, path, a) -> with(a.int32(2), a.int32(3), (u, g) -> files.chown(path, u, g)));
    jobs.onPath(
        "lchown",
        (files, path, a) -> with(a.int32(2), a.int32(3), (u, g) -> files.lchown(path, u, g)));
    jobs.onPath("utimes", (files, path, a) -> times(a, (at, mt) -> files.utimes(path, at, mt)));
    jobs.onPath("lutimes", (files, path, a) -> times(a, (at, mt) -> files.lutimes(path, at, mt)));
  }

  private static void defineListings(FsJobs jobs) {
    jobs.onPath(
        "readdir",
        (files, path, a) -> {
          boolean recursive = a.bool(2);
          return () -> columns(recursive ? Listing.below(files, path) : Listing.of(files, path));
        });
    jobs.onPath("opendir", (files, path, _) -> () -> new Opaque(files.opendir(path)));
    jobs.onPath("closedir", (_, _, a) -> withoutResult(a.opaque(2, Directory.class)::close));
    jobs.onPath(
        "readEntries",
        (_, _, a) -> {
          Directory directory = a.opaque(2, Directory.class);
          int limit = a.int32(3);
          return () -> columns(directory.read(limit));
        });
  }

  private static void defineWalks(FsJobs jobs) {
    Exports exports = jobs.exports();
    exports.function(
        "newCopy",
        a -> {
          TreeCopy.Options options =
              new TreeCopy.Options(
                  a.bool(2),
                  a.bool(3),
                  a.bool(4),
                  a.bool(5),
                  a.bool(6),
                  a.bool(7),
                  a.int32(8),
                  a.bool(9));
          return new Opaque(new TreeCopy(jobs.files(), a.string(0), a.string(1), options));
        });
    jobs.onPath(
        "cp",
        (_, _, a) -> {
          TreeCopy copy = a.opaque(2, TreeCopy.class);
          Boolean verdict = a.isAbsent(3) ? null : a.bool(3);
          return () -> copy.advance(verdict);
        });
    exports.function(
        "newGlob",
        a -> {
          String root = a.string(0);
          ProgramFiles files = jobs.storage().from(() -> root);
          return new Opaque(
              new GlobSearch(files, a.strings(1), a.strings(2), a.bool(3), a.bool(4)));
        });
    jobs.onPath(
        "glob",
        (_, _, a) -> {
          GlobSearch search = a.opaque(2, GlobSearch.class);
          Boolean verdict = a.isAbsent(3) ? null : a.bool(3);
          return () -> {
            Entry next = search.advance(verdict);
            return next == null ? null : List.of(next.name(), next.type());
          };
        });
    exports.function("globMatches", a -> columns(a.opaque(0, GlobSearch.class).matches()));
  }

  /** Calls back with an error, or with undefined, the type of an event and a name. */
  private static Exports watch(Host host, ProgramFiles files, Arguments a) {
    JsValue callback = a.value(2);
    TreeWatcher.Listener listener =
        new TreeWatcher.Listener() {
          @Override
          public void changed(boolean renamed, @Nullable String name) {
            host.call(callback, null, renamed ? "rename" : "change", name);
          }

          @Override
          public void failed(RuntimeException failure) {
            host.call(callback, failure);
          }
        };
    TreeWatcher watcher =
        new TreeWatcher(files, host.loop.files(), a.string(0), a.bool(1), listener);
    watcher.start();
    Runnable release = watcher::close;
    host.atClose(release);
    Exports handle = new Exports();
    handle.procedure("setReferenced", b -> watcher.setReferenced(b.bool(0)));
    handle.procedure(
        "close",
        _ -> {
          host.notAtClose(release);
          watcher.close();
        });
    return handle;
  }

  private static <A, B> FsJobs.Job with(A first, B second, BiConsumer<A, B> call) {
    return withoutResult(() -> call.accept(first, second));
  }

  private static FsJobs.Job times(Arguments a, BiConsumer<Instant, Instant> call) {
    return with(FsBinding.time(a.number(2)), FsBinding.time(a.number(3)), call);
  }

  /** The names, and the types. */
  private static List<?> columns(List<Entry> entries) {
    return List.of(
        entries.stream().map(Entry::name).toList(), entries.stream().map(Entry::type).toList());
  }

  /** In the order of internal/fs/stats.js. */
  private static List<Long> fields(FileSystemStat stat) {
    long block = Math.max(1, stat.blockSize());
    return List.of(
        stat.type(),
        block,
        block,
        stat.totalBytes() / block,
        stat.freeBytes() / block,
        stat.availableBytes() / block,
        stat.totalInodes(),
        stat.freeInodes());
  }
}
