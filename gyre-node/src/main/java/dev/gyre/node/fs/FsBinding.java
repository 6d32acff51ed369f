package dev.gyre.node.fs;

import static dev.gyre.node.fs.FsJobs.withoutResult;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.FileStat;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import dev.gyre.node.resolver.ClassPathFiles;
import dev.gyre.node.resolver.DiskFiles;
import dev.gyre.node.resolver.Resources;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The file calls on contents and attributes. See {@link FsJobs} for their arguments. */
public final class FsBinding {
  private final FsJobs jobs;
  private final FileCalls calls;
  private final Descriptors descriptors;

  private FsBinding(FsJobs jobs, FileCalls calls, Descriptors descriptors) {
    this.jobs = jobs;
    this.calls = calls;
    this.descriptors = descriptors;
  }

  public static void install(
      Exports exports,
      Host host,
      @Nullable Resources resources,
      Map<Integer, Descriptor> openFiles) {
    FileCalls calls = LoopDoor.forHandles(host.loop).backend().files();
    ClassPathFiles classPath =
        resources == null ? null : new ClassPathFiles(resources, new DiskFiles(host.permissions));
    Storage storage = new Storage(calls, host.loop.files().sync(), host.permissions, classPath);
    host.atClose(storage::close);
    FsJobs jobs = new FsJobs(exports, host, storage);
    FsBinding fs =
        new FsBinding(
            jobs,
            calls,
            new Descriptors(storage, host.hosting.stdin(), host.hosting.ownsProcess(), openFiles));
    fs.defineContents();
    fs.defineAttributes();
    exports.procedure("disown", a -> fs.descriptors.disown(a.int32(0)));
    exports.procedure("adopt", a -> fs.descriptors.adopt(a.int32(0)));
    exports.procedure("letOutliveThread", _ -> fs.descriptors.letOutliveThread());
    host.atClose(fs.descriptors::closeAdopted);
    // Many programs only read and write files, and are spared linking the rest.
    exports.function("tree", _ -> FsTreeBinding.create(host, storage));
  }

  private void defineContents() {
    jobs.onPath(
        "open",
        (files, path, a) -> {
          Supplier<Descriptor> opening = opening(files, path, a);
          return () -> descriptors.add(opening.get());
        });
    jobs.onPath("readFile", (files, path, a) -> with(opening(files, path, a), FsBinding::readAll));
    jobs.onPath(
        "writeFile", (files, path, a) -> with(opening(files, path, a), writing(a.bytes(4))));
    jobs.define(
        "close", FsBinding::describe, a -> withoutResult(descriptors.remove(a.int32(1))::close));
    onDescriptor("readRest", (file, _) -> readAll(file));
    onDescriptor("writeAll", (file, a) -> writing(a.bytes(2)).apply(file));
    onDescriptor(
        "read",
        (file, a) -> {
          ByteBuffer into = a.bytes(2);
          long position = a.int64(3);
          return () -> file.read(into, position);
        });
    onDescriptor(
        "write",
        (file, a) -> {
          ByteBuffer from = a.bytes(2);
          long position = a.int64(3);
          return () -> file.write(from, position);
        });
    onDescriptor("fsync", (file, _) -> withoutResult(() -> file.run("fsync", calls::fsync)));
    onDescriptor(
        "fdatasync", (file, _) -> withoutResult(() -> file.run("fdatasync", calls::fdatasync)));
    onDescriptor(
        "ftruncate",
        (file, a) -> {
          long length = a.int64(2);
          return withoutResult(() -> file.run("ftruncate", fd -> calls.ftruncate(fd, length)));
        });
  }

  private void defineAttributes() {
    jobs.onPath("stat", (files, path, a) -> stat(files, path, a, true));
    jobs.onPath("lstat", (files, path, a) -> stat(files, path, a, false));
    jobs.onPath("exists", (files, path, _) -> () -> files.typeOf(path, true) != 0);
    jobs.onPath("realpath", (files, path, _) -> () -> files.realpath(path));
    jobs.onPath(
        "access",
        (files, path, a) -> {
          int mode = a.int32(2);
          return withoutResult(() -> files.access(path, mode));
        });
    onDescriptor(
        "fstat",
        (file, a) -> {
          boolean exact = a.bool(2);
          return () -> fields(file.stat(), exact);
        });
    onDescriptor(
        "fchmod",
        (file, a) -> {
          int mode = a.int32(2);
          return changing(file, "fchmod", fd -> calls.attributes().fchmod(fd, mode));
        });
    onDescriptor(
        "fchown",
        (file, a) -> {
          int user = a.int32(2);
          int group = a.int32(3);
          return changing(file, "fchown", fd -> calls.attributes().fchown(fd, user, group));
        });
    onDescriptor(
        "futimes",
        (file, a) -> {
          Instant accessed = time(a.number(2));
          Instant modified = time(a.number(3));
          return changing(file, "futime", fd -> calls.attributes().futimes(fd, accessed, modified));
        });
  }

  private void onDescriptor(String name, BiFunction<Descriptor, Arguments, FsJobs.Job> prepare) {
    jobs.define(name, FsBinding::describe, a -> prepare.apply(descriptors.find(a.int32(1)), a));
  }

  private static String describe(Arguments a) {
    return "fd " + a.int32(1);
  }

  /** To the microsecond, which is about what a double holds of a present time. */
  static Instant time(double seconds) {
    return Instant.EPOCH.plus(Math.round(seconds * 1e6), ChronoUnit.MICROS);
  }

  private static FsJobs.Job changing(Descriptor file, String syscall, IntConsumer call) {
    return withoutResult(() -> file.changeAttributes(syscall, call));
  }

  private static FsJobs.Job stat(ProgramFiles files, String path, Arguments a, boolean follow) {
    boolean exact = a.bool(2);
    if (!a.bool(3)) {
      return () -> fields(follow ? files.stat(path) : files.lstat(path), exact);
    }
    return () -> {
      FileStat stat = files.find(path, follow);
      return stat == null ? null : fields(stat, exact);
    };
  }

  /**
   * Opening is a trip to the pool of its own, as in Node. Programs can tell: an immediate that is
   * set beside a whole-file call always runs before that call's callback.
   */
  private static FsJobs.Job with(
      Supplier<Descriptor> opening, Function<Descriptor, FsJobs.Job> use) {
    return () -> {
      Descriptor file = opening.get();
      return (FsJobs.Job)
          () -> {
            try (file) {
              return use.apply(file).run();
            }
          };
    };
  }

  private static Supplier<Descriptor> opening(ProgramFiles files, String path, Arguments a) {
    int flags = a.int32(2);
    int permissions = a.int32(3);
    return () -> files.open(path, flags, permissions);
  }

  private static Function<Descriptor, FsJobs.Job> writing(ByteBuffer bytes) {
    return file -> withoutResult(() -> file.writeAll(bytes));
  }

  private static FsJobs.Job readAll(Descriptor file) {
    return () -> {
      try {
        return file.readToEnd();
      } catch (SystemException failure) {
        if (failure.code() == ErrorCode.EFBIG) {
          throw JsError.rangeError("ERR_FS_FILE_TOO_LARGE", "File size is greater than 2 GiB");
        }
        throw failure;
      } catch (OutOfMemoryError _) {
        // One huge array was refused, so the heap itself is sound.
        throw JsError.rangeError("ERR_MEMORY_ALLOCATION_FAILED", "The file does not fit in memory");
      }
    };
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
}
