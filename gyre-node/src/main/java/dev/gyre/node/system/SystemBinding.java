package dev.gyre.node.system;

import dev.gyre.loop.backend.SystemCalls;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The machine and the operating system's process, for {@code os} and {@code process}. */
public final class SystemBinding {
  private final Host host;

  private SystemBinding(Host host) {
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    SystemBinding system = new SystemBinding(host);
    installMachine(exports, host);
    system.installUsage(exports);
    system.installIdentity(exports);
    system.installControl(exports);
  }

  private static void installMachine(Exports exports, Host host) {
    exports.value("signals", Signals.numbers());
    exports.value("littleEndian", ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN));
    exports.function("property", a -> System.getProperty(a.string(0)));
    exports.function("parallelism", _ -> Runtime.getRuntime().availableProcessors());
    exports.function("kernel", a -> ProcFiles.kernel(a.string(0)));
    exports.function("numbers", a -> ProcFiles.numbers(a.string(0), a.int32(1)));
    exports.function("memory", a -> ProcFiles.memory(a.string(0)));
    exports.function("addressFamilies", _ -> NetworkAddresses.families());
    exports.function("processors", _ -> ProcFiles.processors());
    exports.function(
        "addresses",
        _ -> {
          host.permissions.checkNetwork("network interfaces");
          return NetworkAddresses.byInterface();
        });
  }

  private void installUsage(Exports exports) {
    Runtime jvm = Runtime.getRuntime();
    exports.function(
        "heap",
        _ -> List.of(jvm.totalMemory(), jvm.totalMemory() - jvm.freeMemory(), jvm.maxMemory()));
    exports.function("residentBytes", _ -> ProcFiles.residentBytes());
    exports.function("memoryLimit", _ -> ProcFiles.memoryLimit());
    exports.function(
        "usage", a -> Arrays.stream(calls("getrusage").resourceUsage(a.bool(0))).boxed().toList());
  }

  private void installIdentity(Exports exports) {
    exports.function("status", a -> ProcFiles.status(a.string(0)));
    exports.function("userById", a -> describe(calls("getpwuid").user(a.int32(0))));
    exports.function("userByName", a -> describe(calls("getpwnam").user(a.string(0))));
    exports.function("groupId", a -> calls("getgrnam").groupId(a.string(0)));
    exports.procedure(
        "setIdentity",
        a ->
            asOwner("its identity")
                .setIdentity(SystemCalls.Identity.valueOf(a.string(0)), a.int32(1)));
    exports.procedure(
        "setGroups",
        a ->
            asOwner("its groups")
                .setGroups(a.strings(0).stream().mapToInt(Integer::parseUnsignedInt).toArray()));
    exports.procedure("initGroups", a -> asOwner("its groups").initGroups(a.string(0), a.int32(1)));
  }

  private void installControl(Exports exports) {
    exports.function("umask", _ -> ProcFiles.umask());
    exports.function(
        "setUmask",
        a -> {
          requireOwner("its umask");
          return LoopDoor.forHandles(host.loop).backend().files().tree().umask(a.int32(0));
        });
    exports.procedure("kill", a -> kill(a.int32(0), a.int32(1)));
    exports.function("priority", a -> calls("getpriority").priority(a.int32(0)));
    exports.procedure("setPriority", a -> setPriority(a.int32(0), a.int32(1)));
    exports.procedure("abort", _ -> asOwner("its life").abort());
    exports.procedure("execute", this::execute);
  }

  /** A priority is a thread's. The program runs on another than the one that the pid names. */
  private void setPriority(int pid, int priority) {
    SystemCalls calls = asOwner("priorities");
    calls.setPriority(pid, priority);
    int own = (int) ProcessHandle.current().pid();
    if ((pid == 0 || pid == own) && !host.isWorker) {
      calls.setPriority(pid == 0 ? own : 0, priority);
    }
  }

  private void execute(Arguments a) {
    host.permissions.checkChildProcess(a.string(0));
    asOwner("its program").execute(host.cwd(), a.string(0), a.strings(1), a.strings(2));
  }

  private void kill(int pid, int signal) {
    LoopDoor.forHandles(host.loop).backend().requireReal("signals");
    host.permissions.checkChildProcess("pid " + pid);
    if (signal != 0 && !host.hosting.ownsProcess() && reachesHost(pid)) {
      requireOwner("its signals");
    }
    calls("kill").kill(pid, signal);
  }

  /** A group may hold the host, unless a child leads it; and a thread's id names its process. */
  private static boolean reachesHost(int pid) {
    return pid <= 0
        ? ProcessHandle.current().children().noneMatch(child -> child.pid() == -(long) pid)
        : pid == ProcessHandle.current().pid() || Files.exists(Path.of("/proc/self/task/" + pid));
  }

  private SystemCalls calls(String name) {
    return LoopDoor.forHandles(host.loop).backend().system(name);
  }

  private SystemCalls asOwner(String matter) {
    requireOwner(matter);
    return calls("syscall");
  }

  private void requireOwner(String matter) {
    if (!host.hosting.ownsProcess()) {
      throw JsError.error(
          "ERR_GYRE_UNSUPPORTED", "This program shares its process, and has no say over " + matter);
    }
  }

  private static @Nullable Map<String, Object> describe(SystemCalls.@Nullable User user) {
    return user == null
        ? null
        : Map.of(
            "uid", Integer.toUnsignedLong(user.uid()),
            "gid", Integer.toUnsignedLong(user.gid()),
            "username", user.name(),
            "homedir", user.home(),
            "shell", user.shell());
  }
}
