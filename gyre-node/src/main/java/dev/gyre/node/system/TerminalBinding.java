package dev.gyre.node.system;

import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.process.StandardStream;
import dev.gyre.loop.process.Terminal;
import dev.gyre.loop.process.wiring.FatalSignals;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.host.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The terminal behind a standard stream. A program that does not own the process has none. */
public final class TerminalBinding {
  private TerminalBinding() {}

  public static void install(Exports exports, Host host) {
    exports.function("open", a -> open(host, a.int32(0)));
    exports.function("size", a -> size(a.opaque(0, Terminal.class)));
    exports.procedure(
        "setRawMode",
        a -> {
          // A hook restores the terminal.
          FatalSignals.endAfterShutdownHooks(host.loop);
          a.opaque(0, Terminal.class).setRawMode(a.bool(1));
        });
  }

  /** Raw mode ends with the JVM, which ends with the program. */
  private static @Nullable Opaque open(Host host, int fd) {
    List<StandardStream> streams = List.of(StandardStream.values());
    if (fd < 0
        || fd >= streams.size()
        || !host.hosting.ownsProcess()
        || host.isWorker
        || !LoopDoor.forHandles(host.loop).backend().reachesLibc()) {
      return null;
    }
    return Terminal.of(host.loop, streams.get(fd)).map(Opaque::new).orElse(null);
  }

  private static List<Integer> size(Terminal terminal) {
    return List.of(terminal.columns(), terminal.rows());
  }
}
