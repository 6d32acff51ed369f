package dev.gyre.node.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsError;
import dev.gyre.node.engine.JsonReader;
import dev.gyre.node.engine.NativeFunction;
import dev.gyre.node.resolver.ResolutionException;
import dev.gyre.node.resolver.Resolver;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds, reads and compiles the program's own modules. */
final class ModulesBinding {
  private static final List<String> PARAMETERS =
      List.of("exports", "require", "module", "__filename", "__dirname");

  private final Host host;
  private final Resolver resolver;

  private ModulesBinding(Host host) {
    this.host = host;
    resolver = new Resolver(new JsonReader(host.realm)::read);
  }

  static void install(Exports exports, Host host) {
    ModulesBinding modules = new ModulesBinding(host);
    exports.function("absolute", a -> modules.absolute(a.string(0)).toString());
    exports.function("directoryOf", a -> modules.directoryOf(a.string(0)));
    exports.function("packageRoots", a -> Resolver.packageRoots(modules.absolute(a.string(0))));
    exports.function("resolve", coded(modules::resolve));
    exports.function(
        "isEsModule", coded(a -> modules.resolver.isEsModule(modules.absolute(a.string(0)))));
    exports.function("read", a -> read(modules.absolute(a.string(0))));
    exports.function(
        "compile", a -> host.realm.compileFunction(a.string(0), a.string(1), PARAMETERS));
    exports.function("evaluate", a -> host.realm.evaluate(a.string(0), a.string(1)));
  }

  private Path absolute(String path) {
    return Path.of(host.cwd).resolve(path).normalize();
  }

  private String directoryOf(String file) {
    Path path = absolute(file);
    return Objects.requireNonNullElse(path.getParent(), path).toString();
  }

  /** Takes the specifier, the requiring directory, the package roots and the extensions. */
  private @Nullable String resolve(Arguments arguments) {
    List<Path> roots = new ArrayList<>();
    for (String root : arguments.strings(2)) {
      roots.add(absolute(root));
    }
    Path directory = absolute(arguments.string(1));
    Path file = resolver.resolve(arguments.string(0), directory, roots, arguments.strings(3));
    return file == null ? null : file.toString();
  }

  private static String read(Path file) {
    try {
      String text = new String(Files.readAllBytes(file), UTF_8);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (AccessDeniedException _) {
      throw unreadable("EACCES", "permission denied", file);
    } catch (NoSuchFileException _) {
      throw unreadable("ENOENT", "no such file or directory", file);
    } catch (IOException failure) {
      throw unreadable("EIO", String.valueOf(failure.getMessage()), file);
    }
  }

  private static JsError unreadable(String code, String reason, Path file) {
    return JsError.error(code, code + ": " + reason + ", open '" + file + "'")
        .with("path", file.toString());
  }

  private static NativeFunction coded(NativeFunction function) {
    return arguments -> {
      try {
        return function.call(arguments);
      } catch (ResolutionException failure) {
        throw JsError.error(failure.code(), String.valueOf(failure.getMessage()));
      }
    };
  }
}
