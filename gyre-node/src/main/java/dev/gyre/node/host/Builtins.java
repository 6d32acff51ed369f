package dev.gyre.node.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JavaScript of the built-in modules: Gyre's own, and the packages that it builds on. */
public final class Builtins {
  private static final String OWN = "/dev/gyre/node/lib/";
  private static final String WEBJARS = "META-INF/resources/webjars/";
  private static final String MVNPM = "META-INF/resources/_static/";
  private static final List<String> PARAMETERS =
      List.of("exports", "require", "module", "binding", "process");

  private Builtins() {}

  public static String source(String id) {
    return read(id, Builtins.class.getResourceAsStream(OWN + id + ".js"));
  }

  public static void install(Exports exports, Host host) {
    exports.function("compile", a -> compile(host, a.string(0)));
    exports.function("stops", _ -> host.stops());
    exports.function("exists", a -> Builtins.class.getResource(OWN + a.string(0) + ".js") != null);
    exports.function(
        "compileWebjar",
        a -> compilePackaged(host, WEBJARS, a.string(0), PARAMETERS.subList(0, 3)));
    exports.function(
        "compileMvnpm", a -> compilePackaged(host, MVNPM, a.string(0), PARAMETERS.subList(0, 3)));
    exports.function(
        "hasMvnpm", a -> Builtins.class.getClassLoader().getResource(MVNPM + a.string(0)) != null);
    exports.function(
        "compileWebjarWith",
        a -> compilePackaged(host, WEBJARS, a.string(0), List.of(a.string(1).split(", "))));
  }

  private static JsValue compile(Host host, String id) {
    return host.realm.compileFunction(source(id), "node:" + id, PARAMETERS);
  }

  /**
   * For the packages that built-ins are made from. They may declare a {@code process} of their own.
   */
  private static JsValue compilePackaged(
      Host host, String root, String file, List<String> parameters) {
    String source = read(file, Builtins.class.getClassLoader().getResourceAsStream(root + file));
    return host.realm.compileFunction(source, "node:internal/deps/" + file, parameters);
  }

  private static String read(String id, @Nullable InputStream resource) {
    if (resource == null) {
      throw new IllegalArgumentException("No built-in module named " + id);
    }
    try (resource) {
      return new String(resource.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
