package dev.gyre.node.remote;

import dev.gyre.node.guest.LocalGuest;
import dev.gyre.node.link.Call;
import dev.gyre.node.link.Form;
import dev.gyre.node.link.Guest;
import dev.gyre.node.link.Setup;
import dev.gyre.node.runtime.NodeProcess;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a child does while the JVM records which classes to keep ready. */
final class Training {
  private Training() {}

  static void run(Path program) {
    Setup setup =
        new Setup(
            List.of(),
            null,
            Path.of("").toAbsolutePath(),
            Map.of(),
            InputStream.nullInputStream(),
            System.out,
            System.err,
            null,
            null,
            true,
            true,
            Long.MAX_VALUE,
            Map.of());
    Guest guest = LocalGuest.onOwnThread(setup, NodeProcess::alone);
    Call load = new Call("load", List.of(program.toString()), Form.ANY);
    guest.submit(load);
    // The program exports a promise, which the call waits for.
    System.exit(load.answer().handle((_, failure) -> failure == null ? 0 : 1).join());
  }
}
