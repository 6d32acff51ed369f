package dev.gyre.node.resolver;

import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsonReader;
import dev.gyre.node.engine.NativeFunction;
import dev.gyre.node.errors.JsError;
import dev.gyre.node.host.Host;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds, reads and compiles the program's own modules. */
public final class ModulesBinding {
  private static final List<String> PARAMETERS =
      List.of("exports", "require", "module", "__filename", "__dirname");
  private static final List<String> TYPE_ERRORS =
      List.of(
          "ERR_INVALID_FILE_URL_HOST",
          "ERR_INVALID_MODULE_SPECIFIER",
          "ERR_PACKAGE_IMPORT_NOT_DEFINED");

  private final Host host;
  private final Resolver resolver;

  private ModulesBinding(Host host, ModuleOptions options) {
    this.host = host;
    resolver =
        new Resolver(new DiskFiles(host.permissions), options, new JsonReader(host.realm)::read);
  }

  public static void install(Exports exports, Host host, ModuleOptions options) {
    ModulesBinding modules = new ModulesBinding(host, options);
    exports.value("flags", options.flags());
    modules.installSearches(exports);
    exports.function("read", a -> modules.read(modules.absolute(a.string(0))));
    exports.function(
        "compile", a -> host.realm.compileFunction(a.string(0), a.string(1), PARAMETERS));
    exports.function("evaluate", a -> host.realm.evaluate(a.string(0), a.string(1)));
  }

  private void installSearches(Exports exports) {
    exports.function("absolute", a -> absolute(a.string(0)).toString());
    exports.function("directoryOf", a -> directoryOf(a.string(0)));
    exports.function(
        "packageRoots",
        a -> Resolver.packageRoots(absolute(a.string(0))).stream().map(Path::toString).toList());
    exports.function("resolve", coded(this::resolve));
    exports.function(
        "resolveImport",
        coded(
            a ->
                resolver.resolveImport(
                    a.string(0), a.string(1), name -> a.value(2).call(name).isTruthy())));
    exports.function("packageType", coded(a -> resolver.packageType(absolute(a.string(0)))));
    exports.function(
        "manifestOf",
        coded(a -> Objects.toString(resolver.manifestOf(absolute(a.string(0))), null)));
    exports.function("conditions", a -> List.copyOf(resolver.conditions(a.string(0))));
    exports.function("isFile", a -> resolver.files().isFile(absolute(a.string(0))));
    exports.function("isDirectory", a -> resolver.files().isDirectory(absolute(a.string(0))));
    exports.function("toUrl", a -> FileUrls.of(absolute(a.string(0))));
    exports.function("toPath", coded(a -> FileUrls.toPath(a.string(0)).toString()));
  }

  private Path absolute(String path) {
    return Path.of(host.cwdName()).resolve(path).normalize();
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

  private String read(Path file) {
    try {
      return resolver.files().readText(file);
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
        JsError.Type type =
            TYPE_ERRORS.contains(failure.code()) ? JsError.Type.TYPE_ERROR : JsError.Type.ERROR;
        JsError error =
            new JsError(type, String.valueOf(failure.getMessage()))
                .with("code", failure.code())
                .with("url", failure.url());
        throw failure.code().startsWith("ERR_") ? error.showingCode() : error;
      }
    };
  }
}
