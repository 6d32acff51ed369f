package dev.gyre.node.worker;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.KeepAlive;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.node.access.Simulated;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.env.NodeOptions;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.JsErrors;
import dev.gyre.node.jvm.HeapExhaustion;
import dev.gyre.node.resolver.ModuleOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Starts and stops worker threads, and tells a worker how to reach its parent. */
public final class WorkersBinding {
  /** The interpreter spends many Java frames on a call; this allows at least Node's depth. */
  private static final double STACK_BYTES_PER_MB = 8 << 20;

  /** A thread, and the handle by which it keeps its parent alive. */
  private record Child(WorkerThread thread, Handle handle) {}

  private final Host host;
  private final Lineage lineage;
  private final ModuleOptions modules;
  private final HandleHost services;

  private WorkersBinding(Host host, Lineage lineage, ModuleOptions modules) {
    this.lineage = lineage;
    this.modules = modules;
    this.host = host;
    services = LoopDoor.forHandles(host.loop);
  }

  public static void install(Exports exports, Host host, Lineage lineage, ModuleOptions modules) {
    WorkersBinding workers = new WorkersBinding(host, lineage, modules);
    WorkerStart own = lineage.start();
    exports.value("control", own == null ? null : new Opaque(own.control()));
    exports.function("reserveId", _ -> lineage.family().nextThreadId());
    exports.function("refusedOptions", a -> NodeOptions.parse(a.strings(0)).unknown());
    exports.function("splitOptions", a -> NodeOptions.split(a.string(0)));
    exports.function("inheritableOptions", _ -> NodeOptions.inheritable());
    exports.function("start", a -> new Opaque(workers.start(a)));
    exports.procedure("stop", a -> child(a).thread.stop());
    exports.procedure("ref", a -> child(a).handle.ref());
    exports.procedure("unref", a -> child(a).handle.unref());
    exports.function("loopTimes", a -> child(a).thread.loopTimes());
    exports.function("shareEnv", a -> new Opaque(new SharedEnvironment(pairs(a.strings(0)))));
    exports.procedure("setEnv", a -> env(a).set(a.string(1), a.isAbsent(2) ? null : a.string(2)));
    exports.function("envSince", a -> env(a).since(a.int32(1)));
  }

  /** (id, name, stackMb, argv, execArgv, options, env, control, stdout, stderr, onExit, heapMb). */
  private Child start(Arguments a) {
    Map<String, List<String>> flags =
        a.isAbsent(5) ? inheritedFlags() : NodeOptions.parse(a.strings(5)).flags();
    WorkerStart start =
        new WorkerStart(
            a.int32(0),
            a.strings(3),
            a.strings(4),
            flags,
            pairs(a.strings(6)),
            heapLimit(flags, a.number(11)),
            a.opaque(7, Mailbox.class),
            a.opaque(8, Mailbox.class),
            a.opaque(9, Mailbox.class));
    lineage.family().directory().list("thread " + start.threadId(), start.control());
    JsValue onExit = a.value(10);
    CompletableFuture<WorkerThread.Outcome> ended = new CompletableFuture<>();
    Simulated simulated = host.hosting.simulated();
    WorkerThread thread =
        new WorkerThread(
            simulated,
            Thread.ofPlatform()
                .name(("gyre-worker-" + start.threadId() + " " + a.string(1)).strip())
                .stackSize((long) (a.number(2) * STACK_BYTES_PER_MB)),
            simulated == null
                ? EventLoop.builder().backend(host.loop.backend())
                : simulated.loopBuilder(),
            loop -> lineage.children().apply(loop, start),
            outcome -> {
              hangUp(start);
              ended.complete(outcome);
            });
    try {
      thread.start();
    } catch (OutOfMemoryError noThread) {
      hangUp(start);
      throw startFailure(noThread);
    }
    return adopt(thread, ended, onExit);
  }

  /** Ends the thread with this program, unless it reports its own end before that. */
  private Child adopt(
      WorkerThread thread, CompletableFuture<WorkerThread.Outcome> ended, JsValue onExit) {
    Handle handle = new KeepAlive(host.loop, "Worker");
    Runnable release =
        () -> {
          handle.close();
          thread.stop();
          thread.join();
        };
    host.atClose(release);
    // If the loop has closed, nobody is left to tell, and the refusal is dropped.
    var _ =
        ended.thenAcceptAsync(
            outcome -> {
              host.notAtClose(release);
              handle.close();
              thread.join();
              host.call(onExit, outcome.exitCode(), describe(outcome.failure()));
            },
            services::post);
    return new Child(thread, handle);
  }

  /** As in Node, the option wins over {@code resourceLimits}. */
  private static long heapLimit(Map<String, List<String>> flags, double megabytes) {
    List<String> given = flags.getOrDefault("--max-old-space-size", List.of("0"));
    double chosen = Double.parseDouble(given.getLast());
    return (long) ((chosen > 0 ? chosen : megabytes) * (1 << 20));
  }

  private Map<String, List<String>> inheritedFlags() {
    Map<String, List<String>> flags = new TreeMap<>(modules.flags());
    flags.remove("--check");
    return flags;
  }

  private static void hangUp(WorkerStart start) {
    List.of(start.control(), start.stdout(), start.stderr()).forEach(Mailbox::close);
  }

  private static @Nullable JsError describe(@Nullable Throwable failure) {
    return switch (failure) {
      case null -> null;
      case Throwable _ when HeapExhaustion.caused(failure) ->
          JsError.error(
              "ERR_WORKER_OUT_OF_MEMORY",
              "Worker terminated due to reaching memory limit: JS heap out of memory");
      case SystemException _ -> startFailure(failure);
      default -> JsErrors.translate(failure);
    };
  }

  private static JsError startFailure(Throwable cause) {
    return JsError.error(
        "ERR_WORKER_INIT_FAILED", "Worker initialization failure: " + cause.getMessage());
  }

  private static Map<String, String> pairs(List<String> namesAndValues) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.size(); i += 2) {
      pairs.put(namesAndValues.get(i), namesAndValues.get(i + 1));
    }
    return pairs;
  }

  private static Child child(Arguments a) {
    return a.opaque(0, Child.class);
  }

  private static SharedEnvironment env(Arguments a) {
    return a.opaque(0, SharedEnvironment.class);
  }
}
