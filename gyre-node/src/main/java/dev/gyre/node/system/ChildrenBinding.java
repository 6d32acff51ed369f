package dev.gyre.node.system;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.Launch;
import dev.gyre.loop.backend.Sharing;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.io.StreamHandle;
import dev.gyre.loop.process.ChildProcess;
import dev.gyre.loop.process.ExitStatus;
import dev.gyre.loop.process.Signal;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import dev.gyre.node.net.Adoption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Child processes. Both ways to start one begin with the arguments (file, argv, directory,
 * "NAME=value" pairs, wiring, detached). Wiring is "pipe", "ignore", "ipc" or a descriptor's
 * number.
 */
public final class ChildrenBinding {
  private final Host host;

  private ChildrenBinding(Host host) {
    this.host = host;
  }

  public static void install(Exports exports, Host host) {
    ChildrenBinding children = new ChildrenBinding(host);
    exports.function("spawn", children::spawn);
    exports.function("run", children::run);
    exports.function("isStarting", a -> Child.isStarting(a.opaque(0, ChildProcess.class)));
    exports.function(
        "copyDescriptor", a -> children.copyDescriptor(a.opaque(0, StreamHandle.class)));
    exports.procedure(
        "closeCopy",
        a -> LoopDoor.forHandles(host.loop).backend().files().close(a.opaque(0, Integer.class)));
    exports.function("kill", a -> kill(a.opaque(0, ChildProcess.class), a.int32(1)));
  }

  /** (..., onExit) */
  private Map<String, Object> spawn(Arguments a) {
    Launch launch = launch(a);
    Map<String, Opaque> pipes = new HashMap<>();
    int channelFd = a.strings(4).indexOf("ipc");
    Child child =
        channelFd < 0 ? Child.start(host.loop, launch) : startLinked(launch, channelFd, pipes);
    ChildProcess process = child.process();
    Runnable release = () -> abandon(process);
    host.atClose(release);
    process.onClose(() -> host.notAtClose(release));
    host.reply(process.exit(), a.value(6), ChildrenBinding::describe);
    child.pipes().forEach((fd, pipe) -> pipes.put(fd.toString(), new Opaque(host.own(pipe))));
    return Map.of("handle", new Opaque(process), "pid", process.pid(), "pipes", pipes);
  }

  /** Lays a connection for messages to the child's {@code fd}, and adds this end to the pipes. */
  private Child startLinked(Launch launch, int fd, Map<String, Opaque> pipes) {
    Backend backend = LoopDoor.forHandles(host.loop).backend();
    Sharing.Link link = backend.network().sharing().link();
    try {
      Child child = Child.start(host.loop, launch.with(fd, new Launch.Shared(link.far())));
      StreamHandle near = Adoption.stream(host.loop, link.near());
      pipes.put(Integer.toString(fd), new Opaque(host.own(near)));
      return child;
    } catch (RuntimeException failure) {
      link.near().close();
      throw failure;
    } finally {
      backend.files().close(link.far());
    }
  }

  /** (..., input, timeout, maxBuffer, signal, for each descriptor the host's that it feeds or 0) */
  private Map<String, @Nullable Object> run(Arguments a) {
    Launch launch = launch(a);
    Map<Integer, Consumer<byte[]>> relays = new HashMap<>();
    List<String> targets = a.strings(10);
    for (int fd = 0; fd < targets.size(); fd++) {
      int target = Integer.parseInt(targets.get(fd));
      if (target > 0) {
        relays.put(fd, bytes -> relay(target, bytes));
      }
    }
    var terms =
        new BlockingRun.Terms(
            a.bytes(6),
            a.int64(7),
            a.int64(8),
            Signals.of(a.int32(9)),
            relays,
            host.realm::pollInterruption);
    BlockingRun.Outcome outcome =
        host.blocking(
            "spawnSync", a.string(0), () -> BlockingRun.of(host.loop.backend(), launch, terms));
    Map<String, byte[]> output = new HashMap<>();
    outcome.output().forEach((fd, bytes) -> output.put(fd.toString(), bytes.toByteArray()));
    Map<String, @Nullable Object> result = new HashMap<>();
    result.put("pid", outcome.pid());
    result.put("output", output);
    result.put("killedStarting", outcome.killedStarting());
    result.put("ended", outcome.status() == null ? Map.of() : describe(outcome.status()));
    result.put(
        "error",
        outcome.problem() == null ? null : new SystemException(outcome.problem(), "spawn"));
    return result;
  }

  /**
   * [the number, what closes it], or null if the stream has no descriptor that a child could use.
   */
  private @Nullable List<Object> copyDescriptor(StreamHandle stream) {
    Backend backend = LoopDoor.forHandles(host.loop).backend();
    if (stream.isClosed() || !backend.reachesLibc()) {
      return null;
    }
    try {
      int fd =
          backend.network().sharing().copyForChild(LoopDoor.channelOf(stream, StreamChannel.class));
      return List.of(fd, new Opaque(fd));
    } catch (SystemException _) {
      return null;
    }
  }

  private void relay(int target, byte[] bytes) {
    try {
      ProcessBinding.write(host, target, bytes);
    } catch (SystemException _) {
      // The host's stream is closed, and a child's output goes the way of the console's.
    }
  }

  private Launch launch(Arguments a) {
    String file = a.string(0);
    LoopDoor.forHandles(host.loop).backend().requireReal("child processes");
    host.permissions.checkChildProcess(file);
    Map<String, Optional<String>> variables = new LinkedHashMap<>();
    for (String pair : a.strings(3)) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        variables.put(pair.substring(0, equals), Optional.of(pair.substring(equals + 1)));
      }
    }
    Path directory = Path.of(host.cwd()).resolve(a.string(2));
    List<String> command = new ArrayList<>(a.strings(1));
    String searchPath = variables.getOrDefault("PATH", Optional.empty()).orElse(null);
    String alias = command.set(0, ProgramSearch.find(file, searchPath, directory));
    if (!LoopDoor.forHandles(host.loop).backend().reachesLibc()) {
      if (!alias.equals(file)) {
        throw JsError.error(
            "ERR_GYRE_UNSUPPORTED", "Gyre does not support argv0 on the nio back end");
      }
      alias = null;
    }
    List<Launch.Wiring> streams = new ArrayList<>();
    a.strings(4).forEach(word -> streams.add(wiring(word, streams.size())));
    return new Launch(command, false, variables, directory, streams, a.bool(5), alias);
  }

  private static Launch.Wiring wiring(String word, int childFd) {
    return switch (word) {
      case "pipe" -> Launch.Route.PIPE;
      case "ignore", "ipc" -> Launch.Route.IGNORE;
      default -> {
        int fd = Integer.parseInt(word);
        yield fd == childFd && fd <= 2 ? Launch.Route.INHERIT : new Launch.Shared(fd);
      }
    };
  }

  /** A process's children outlive it. An embedded program's would be left to its host. */
  private void abandon(ChildProcess process) {
    try (process) {
      if (!host.hosting.ownsProcess()) {
        process.kill(Signal.SIGKILL);
      }
    } catch (SystemException _) {
      // It has become another user's.
    }
  }

  private static boolean kill(ChildProcess process, int signal) {
    return signal == 0 ? !process.isClosed() : process.kill(Signals.of(signal));
  }

  private static Map<String, Object> describe(ExitStatus status) {
    return status.signal().isPresent()
        ? Map.of("signal", status.signal().get().name())
        : Map.of("code", status.code().orElseThrow());
  }
}
