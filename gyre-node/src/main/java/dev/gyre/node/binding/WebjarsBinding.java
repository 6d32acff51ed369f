package dev.gyre.node.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The npm packages that built-in modules are made from. */
final class WebjarsBinding {
  private static final String ROOT = "META-INF/resources/webjars/";

  /** Without a built-in's {@code process}: packages declare variables of that name. */
  private static final List<String> PARAMETERS = List.of("exports", "require", "module");

  private WebjarsBinding() {}

  static void install(Exports exports, Host host) {
    exports.function("compile", a -> compile(host, a.string(0)));
  }

  private static JsValue compile(Host host, String file) {
    try (InputStream in = WebjarsBinding.class.getClassLoader().getResourceAsStream(ROOT + file)) {
      if (in == null) {
        throw new IllegalArgumentException("No WebJar holds " + file);
      }
      String source = new String(in.readAllBytes(), UTF_8);
      return host.realm.compileFunction(source, "node:internal/deps/" + file, PARAMETERS);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
