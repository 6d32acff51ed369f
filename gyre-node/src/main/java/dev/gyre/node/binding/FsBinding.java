package dev.gyre.node.binding;

import static dev.gyre.loop.backend.FileCalls.CURRENT_POSITION;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.internal.OpenFile;
import dev.gyre.loop.internal.OpenFiles;
import dev.gyre.loop.internal.Services;
import dev.gyre.loop.internal.WholeFile;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsError;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * File calls. The first argument of each is a callback, to run it on the pool, or undefined, to run
 * it at once. Either way its other arguments are read at once, on the loop's thread.
 */
final class FsBinding {
  /**
   * The blocking part of a call, which touches no JavaScript. It may return a job to go on with.
   */
  @FunctionalInterface
  private interface Job {
    @Nullable Object run();
  }

  /** The other calls take a descriptor. */
  private static final Set<String> TAKE_PATHS =
      Set.of("open", "stat", "lstat", "access", "realpath", "readFile", "writeFile");

  private final Exports exports;
  private final Host host;
  private final Services services;
  private final FileCalls calls;
  private final OpenFiles openFiles;
  private final FsDescriptors descriptors;

  private FsBinding(Exports exports, Host host) {
    this.exports = exports;
    this.host = host;
    services = Services.of(host.loop);
    calls = services.backend().files();
    openFiles = new OpenFiles(calls);
    descriptors = new FsDescriptors(calls);
    services.own(openFiles::closeAll);
  }

  static void install(Exports exports, Host host) {
    FsBinding fs = new FsBinding(exports, host);
    fs.define("open", fs::open);
    fs.define("close", fs::close);
    fs.define("read", fs::read);
    fs.define("write", fs::write);
    fs.define("fsync", fs::fsync);
    fs.define("fstat", fs::fstat);
    fs.define("stat", a -> fs.stat(a, fs.calls::stat));
    fs.define("lstat", a -> fs.stat(a, fs.calls::lstat));
    fs.define("access", fs::access);
    fs.define("realpath", fs::realpath);
    fs.define("readFile", fs::readFile);
    fs.define("readRest", fs::readRest);
    fs.define("writeFile", fs::writeFile);
    fs.define("writeAll", fs::writeAll);
  }

  private void define(String name, Function<Arguments, Job> prepare) {
    exports.function(
        name,
        a -> {
          Job job = prepare.apply(a);
          String target = TAKE_PATHS.contains(name) ? a.string(1) : "fd " + a.int32(1);
          if (a.isAbsent(0)) {
            return host.<@Nullable Object>blocking(name, target, () -> atOnce(job));
          }
          host.<@Nullable Object>reply(onPool(name, target, job), a.value(0), result -> result);
          return null;
        });
  }

  private static @Nullable Object atOnce(Job job) {
    Object result = job.run();
    return result instanceof Job rest ? atOnce(rest) : result;
  }

  private Promise<@Nullable Object> onPool(String name, String target, Job job) {
    return services
        .<@Nullable Object>onPool(WorkKind.FILE, name, target, job::run)
        .<@Nullable Object>thenCompose(
            result ->
                result instanceof Job rest
                    ? onPool(name, target, rest)
                    : Promise.<@Nullable Object>resolve(host.loop, result));
  }

  private Job open(Arguments a) {
    Supplier<OpenFile> opening = opening(a);
    return () -> descriptors.add(opening.get());
  }

  private Job close(Arguments a) {
    Supplier<OpenFile> file = descriptors.remove(a.int32(1));
    return withoutResult(() -> file.get().close());
  }

  private Job read(Arguments a) {
    Supplier<OpenFile> file = descriptors.find(a.int32(1), "read");
    ByteBuffer into = a.bytes(2);
    long position = a.int64(3);
    return () -> file.get().read(into, position);
  }

  private Job write(Arguments a) {
    Supplier<OpenFile> file = descriptors.find(a.int32(1), "write");
    ByteBuffer from = a.bytes(2);
    long position = a.int64(3);
    return () -> file.get().write(from, position);
  }

  private Job fsync(Arguments a) {
    Supplier<OpenFile> file = descriptors.find(a.int32(1), "fsync");
    return withoutResult(() -> file.get().fsync());
  }

  private Job fstat(Arguments a) {
    Supplier<OpenFile> file = descriptors.find(a.int32(1), "fstat");
    boolean exact = a.bool(2);
    return () -> fields(file.get().stat(), exact);
  }

  private Job stat(Arguments a, Function<String, FileStat> stat) {
    FsPath path = path(a);
    boolean exact = a.bool(2);
    return () -> fields(path.apply(stat), exact);
  }

  private Job access(Arguments a) {
    FsPath path = path(a);
    int mode = a.int32(2);
    return () ->
        path.<@Nullable Void>apply(
            resolved -> {
              calls.access(resolved, mode);
              return null;
            });
  }

  private Job realpath(Arguments a) {
    FsPath path = path(a);
    host.permissions.checkRead(path.resolved());
    return () -> path.apply(calls.tree()::realpath);
  }

  private Job readFile(Arguments a) {
    return withFile(opening(a), file -> () -> readToEnd(file));
  }

  private Job readRest(Arguments a) {
    Supplier<OpenFile> file = descriptors.find(a.int32(1), "fstat");
    return () -> readToEnd(file.get());
  }

  private Job writeFile(Arguments a) {
    Supplier<OpenFile> opening = opening(a);
    ByteBuffer bytes = a.bytes(4);
    boolean flush = a.bool(5);
    return withFile(opening, file -> withoutResult(() -> writeToEnd(file, bytes, flush)));
  }

  private Job writeAll(Arguments a) {
    Supplier<OpenFile> file = descriptors.find(a.int32(1), "write");
    ByteBuffer bytes = a.bytes(2);
    boolean flush = a.bool(3);
    return withoutResult(() -> writeToEnd(file.get(), bytes, flush));
  }

  /**
   * Opening is a trip to the pool of its own, as in Node. Programs can tell: an immediate that is
   * set beside a whole-file call always runs before that call's callback.
   */
  private static Job withFile(Supplier<OpenFile> opening, Function<OpenFile, Job> use) {
    return () -> {
      OpenFile file = opening.get();
      return (Job)
          () -> {
            try (file) {
              return use.apply(file).run();
            }
          };
    };
  }

  /** From a path, flags and permissions. */
  private Supplier<OpenFile> opening(Arguments a) {
    FsPath path = path(a);
    int flags = a.int32(2);
    int permissions = a.int32(3);
    return () -> path.apply(resolved -> openFiles.open(resolved, flags, permissions));
  }

  private FsPath path(Arguments a) {
    return FsPath.of(host.cwd, a.string(1));
  }

  private static byte[] readToEnd(OpenFile file) {
    try {
      return WholeFile.read(file, WholeFile.MAX_SIZE);
    } catch (SystemException failure) {
      if (failure.code() == ErrorCode.EFBIG) {
        throw JsError.rangeError("ERR_FS_FILE_TOO_LARGE", "File size is greater than 2 GiB");
      }
      throw failure;
    } catch (OutOfMemoryError _) {
      // One huge array was refused, so the heap itself is sound.
      throw JsError.rangeError("ERR_MEMORY_ALLOCATION_FAILED", "The file does not fit in memory");
    }
  }

  private static void writeToEnd(OpenFile file, ByteBuffer bytes, boolean flush) {
    WholeFile.write(file, bytes, CURRENT_POSITION);
    if (flush) {
      file.fsync();
    }
  }

  /** In the order of internal/fs/stats.js. Exact values travel as text, for BigInt to parse. */
  private static List<?> fields(FileStat stat, boolean exact) {
    List<Long> fields = new ArrayList<>();
    Collections.addAll(fields, stat.device(), (long) stat.mode(), stat.links());
    Collections.addAll(fields, stat.userId(), stat.groupId(), stat.representedDevice());
    Collections.addAll(fields, stat.blockSize(), stat.inode(), stat.size(), stat.blocks());
    for (Instant time : List.of(stat.accessed(), stat.modified(), stat.changed(), stat.created())) {
      Collections.addAll(fields, time.getEpochSecond(), (long) time.getNano());
    }
    return exact ? fields.stream().map(String::valueOf).toList() : fields;
  }

  private static Job withoutResult(Runnable action) {
    return () -> {
      action.run();
      return null;
    };
  }
}
