package dev.gyre.node.system;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.process.Signal;
import dev.gyre.loop.process.SignalHandle;
import dev.gyre.node.codec.Encoding;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.engine.Parcel;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.WorkingDirectory;
import dev.gyre.node.worker.Lineage;
import dev.gyre.node.worker.Mailbox;
import dev.gyre.node.worker.WorkerStart;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteJDBCLoader;

/** The program's own exit, directory, clock and output, and facts about the host. */
public final class ProcessBinding {
  /** A worker waits while its parent has this much of its output still to take. */
  private static final long MAX_UNREAD_OUTPUT = 16 << 20;

  private ProcessBinding() {}

  public static void install(Exports exports, Host host, Lineage lineage) {
    Backend clock = LoopDoor.forHandles(host.loop).backend();
    exports.value("platform", platform());
    exports.value("arch", arch());
    exports.value("ownsProcess", host.hosting.ownsProcess());
    WorkerStart worker = lineage.start();
    exports.value("threadId", worker == null ? 0 : worker.threadId());
    exports.value("isGivenStdin", host.hosting.stdin() != null);
    exports.value("isSimulated", host.hosting.simulated() != null);
    exports.value("javaVersion", System.getProperty("java.version"));
    exports.function("sqliteVersion", _ -> sqliteVersion());
    exports.function("pid", _ -> ProcessHandle.current().pid());
    exports.function(
        "ppid", _ -> ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L));
    exports.function("elapsedNanos", _ -> host.elapsedNanos());
    exports.function("cwd", _ -> host.cwdName());
    exports.function("cwdLocation", _ -> host.cwd());
    exports.procedure(
        "chdir",
        a ->
            lineage
                .family()
                .changeDirectory(new WorkingDirectory(clock, directory(host, a.string(0)))));
    exports.value("locale", host.realm.region().locale());
    exports.procedure(
        "assignZone", a -> host.realm.region().assignZone(a.isAbsent(0) ? null : a.string(0)));
    exports.function(
        "exit",
        a -> {
          throw host.exit(a.int32(0));
        });
    exports.function("listenForSignal", a -> listenForSignal(host, a.string(0), a.value(1)));
    exports.procedure("stopListening", a -> a.opaque(0, SignalHandle.class).close());
    exports.procedure(
        "writeText", a -> write(host, a.int32(0), Encoding.UTF8.toBytes(a.string(1))));
    exports.procedure("writeBytes", a -> write(host, a.int32(0), Host.copyOf(a.bytes(1))));
    exports.procedure(
        "printText", a -> print(host, worker, a.int32(0), Encoding.UTF8.toBytes(a.string(1))));
    exports.procedure("printBytes", a -> print(host, worker, a.int32(0), Host.copyOf(a.bytes(1))));
  }

  /**
   * Returns null if the name is not a signal's, or signals are the host's or the main thread's. As
   * in Node, listening keeps nothing alive.
   */
  private static @Nullable Opaque listenForSignal(Host host, String name, JsValue listener) {
    if (!host.hosting.ownsProcess()
        || host.isWorker
        || Arrays.stream(Signal.values()).noneMatch(known -> known.name().equals(name))) {
      return null;
    }
    Signal signal = Signal.valueOf(name);
    if (signal == Signal.SIGQUIT && !LoopDoor.forHandles(host.loop).backend().reachesLibc()) {
      // Without libc the JVM keeps it. Servers list it beside SIGTERM, and must not fail to start
      // for that.
      return null;
    }
    SignalHandle handle =
        SignalHandle.listen(
            host.loop, signal, () -> host.call(listener, name, Signals.numbers().get(name)));
    handle.unref();
    return new Opaque(handle);
  }

  /** For process.stdout and process.stderr, which in a worker lead to its parent. */
  private static void print(Host host, @Nullable WorkerStart worker, int fd, byte[] bytes) {
    if (worker == null) {
      write(host, fd, bytes);
      return;
    }
    for (Mailbox parent : (fd == 1 ? worker.stdout() : worker.stderr()).recipients()) {
      if (host.hosting.simulated() == null) {
        host.await("write to", "the parent thread", () -> parent.awaitLessThan(MAX_UNREAD_OUTPUT));
      } else {
        host.awaitSimulated(() -> parent.holdsLessThan(MAX_UNREAD_OUTPUT), Long.MAX_VALUE);
      }
      parent.deliver(Parcel.of(bytes));
    }
  }

  static void write(Host host, int fd, byte[] bytes) {
    OutputStream stream = fd == 1 ? host.stdout : host.stderr;
    host.blocking("write to", fd == 1 ? "stdout" : "stderr", () -> write(stream, bytes));
  }

  private static int write(OutputStream stream, byte[] bytes) {
    try {
      // Workers share the stream, which may be a host's.
      synchronized (stream) {
        stream.write(bytes);
        stream.flush();
      }
      return bytes.length;
    } catch (IOException failure) {
      throw new SystemException(codeOf(failure), "write");
    }
  }

  /** A stream keeps only strerror's text. */
  private static ErrorCode codeOf(IOException failure) {
    return Arrays.stream(ErrorCode.values())
        .filter(code -> code.description().equalsIgnoreCase(failure.getMessage()))
        .findFirst()
        .orElse(ErrorCode.EIO);
  }

  private static String directory(Host host, String target) {
    Path path = Path.of(target).isAbsolute() ? Path.of(target) : Path.of(host.cwd(), target);
    host.permissions.checkRead(path.toString());
    ErrorCode problem;
    try {
      Path real = path.toRealPath();
      if (Files.isDirectory(real) && Files.isExecutable(real) && !target.isEmpty()) {
        return real.toString();
      }
      problem =
          target.isEmpty()
              ? ErrorCode.ENOENT
              : Files.isDirectory(real) ? ErrorCode.EACCES : ErrorCode.ENOTDIR;
    } catch (IOException failure) {
      problem = failure instanceof AccessDeniedException ? ErrorCode.EACCES : ErrorCode.ENOENT;
    }
    throw new SystemException(problem, "chdir").withPath(host.cwdName()).withDestination(target);
  }

  private static String platform() {
    String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    return name.startsWith("windows") ? "win32" : name.startsWith("mac") ? "darwin" : name;
  }

  private static String arch() {
    String name = System.getProperty("os.arch");
    return switch (name) {
      case "amd64", "x86_64" -> "x64";
      case "aarch64" -> "arm64";
      default -> name;
    };
  }

  /** Null without the driver, which is optional. Its version is SQLite's, and one more number. */
  private static @Nullable String sqliteVersion() {
    try {
      return SQLiteJDBCLoader.getVersion().replaceFirst("\\.\\d+$", "");
    } catch (NoClassDefFoundError _) {
      return null;
    }
  }
}
