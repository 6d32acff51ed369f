package dev.gyre.node.resolver;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The search behind {@code require}, for everything but built-in modules. */
public final class Resolver {
  private static final String NODE_MODULES = "node_modules";

  private final Manifests manifests;

  /**
   * Creates a resolver with nothing cached.
   *
   * @param jsonParser gives ordered maps, lists and strings, or throws IllegalArgumentException
   */
  public Resolver(Function<String, @Nullable Object> jsonParser) {
    manifests = new Manifests(jsonParser);
  }

  /** The node_modules directories that a module in {@code directory} sees, nearest first. */
  public static List<String> packageRoots(Path directory) {
    List<String> roots = new ArrayList<>();
    for (Path at = directory; at != null; at = at.getParent()) {
      if (!at.endsWith(NODE_MODULES)) {
        roots.add(at.resolve(NODE_MODULES).toString());
      }
    }
    return roots;
  }

  /**
   * Returns the real path of the file, or null if there is none.
   *
   * @param directory where the requiring module is, absolute
   * @param roots the directories that hold packages, in search order
   * @param extensions what to try after a name that is no file, in order
   * @throws ResolutionException if the search meets a package that is broken or hides the file
   */
  public @Nullable Path resolve(
      String specifier, Path directory, List<Path> roots, List<String> extensions) {
    try {
      Path file = new Search(directory, roots, extensions).find(specifier);
      return file == null ? null : file.toRealPath();
    } catch (IOException | InvalidPathException _) {
      return null;
    }
  }

  /** Whether the file's extension or its package declares it an ES module. */
  public boolean isEsModule(Path file) {
    String name = file.toString();
    if (!name.endsWith(".js")) {
      return name.endsWith(".mjs");
    }
    Manifest manifest = manifests.governing(file.getParent());
    return manifest != null && manifest.text("type").equals("module");
  }

  private final class Search {
    private final Path directory;
    private final List<Path> roots;
    private final List<String> extensions;

    Search(Path directory, List<Path> roots, List<String> extensions) {
      this.directory = directory;
      this.roots = roots;
      this.extensions = extensions;
    }

    @Nullable Path find(String specifier) {
      String slashed = specifier + "/";
      if (slashed.startsWith("./")
          || slashed.startsWith("../")
          || Path.of(specifier).isAbsolute()) {
        return under(directory, specifier);
      }
      SubpathMap imports =
          specifier.startsWith("#") ? SubpathMap.importsOf(manifests.governing(directory)) : null;
      return imports != null ? mapped(imports, specifier) : inPackage(specifier);
    }

    private @Nullable Path inPackage(String specifier) {
      int slash =
          specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
      String name = slash < 0 ? specifier : specifier.substring(0, slash);
      String subpath = "." + specifier.substring(name.length());

      Manifest own = manifests.governing(directory);
      SubpathMap self =
          own != null && own.text("name").equals(name) ? SubpathMap.exportsOf(own) : null;
      if (self != null) {
        return mapped(self, subpath);
      }
      for (Path root : roots) {
        SubpathMap exports = SubpathMap.exportsOf(manifests.in(root.resolve(name)));
        Path file = exports != null ? mapped(exports, subpath) : under(root, specifier);
        if (file != null) {
          return file;
        }
      }
      return null;
    }

    /** A mapped path is exact: no extension or index is tried. */
    private @Nullable Path mapped(SubpathMap map, String subpath) {
      String target = map.lookUp(subpath);
      if (!target.startsWith("./")) {
        return inPackage(target);
      }
      Path file = map.manifest().directory().resolve(target).normalize();
      if (!isFile(file)) {
        throw missing(file, map.manifest());
      }
      return file;
    }

    private @Nullable Path under(Path base, String specifier) {
      Path path = base.resolve(specifier).normalize();
      String last = specifier.substring(specifier.lastIndexOf('/') + 1);
      boolean namesDirectory = last.isEmpty() || last.equals(".") || last.equals("..");
      Path file = namesDirectory ? null : asFile(path);
      return file != null || !path.toFile().isDirectory() ? file : asDirectory(path);
    }

    private @Nullable Path asDirectory(Path path) {
      Manifest manifest = manifests.in(path);
      if (manifest == null || manifest.text("main").isEmpty()) {
        return index(path);
      }
      Path main = path.resolve(manifest.text("main")).normalize();
      Path file = asFile(main);
      file = file != null ? file : index(main);
      file = file != null ? file : index(path);
      if (file == null) {
        throw missing(main, manifest);
      }
      return file;
    }

    private @Nullable Path asFile(Path path) {
      return isFile(path) ? path : withExtension(path);
    }

    private @Nullable Path index(Path path) {
      return withExtension(path.resolve("index"));
    }

    private @Nullable Path withExtension(Path path) {
      for (String extension : extensions) {
        Path file = Path.of(path + extension);
        if (isFile(file)) {
          return file;
        }
      }
      return null;
    }
  }

  private static boolean isFile(Path path) {
    return path.toFile().isFile();
  }

  private static ResolutionException missing(Path file, Manifest manifest) {
    return new ResolutionException(
        "MODULE_NOT_FOUND", "Cannot find module '" + file + "', named in " + manifest.file());
  }
}
