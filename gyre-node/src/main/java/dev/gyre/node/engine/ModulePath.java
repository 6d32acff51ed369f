package dev.gyre.node.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** On the module path, only the JVM's options can open the engine's internals to this package. */
final class ModulePath {
  private ModulePath() {}

  static void requireAccess() {
    Module gyre = ModulePath.class.getModule();
    if (gyre.isNamed()
        && !gyre.getLayer()
            .findModule("org.graalvm.js")
            .orElseThrow()
            .isOpen("com.oracle.truffle.js.nodes.promise", gyre)) {
      throw new IllegalStateException("The JVM lacks options:\n" + options());
    }
  }

  private static String options() {
    try (InputStream file =
        ModulePath.class.getResourceAsStream("/dev/gyre/node/module-path.options")) {
      return new String(requireNonNull(file).readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
