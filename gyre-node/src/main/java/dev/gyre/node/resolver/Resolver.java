package dev.gyre.node.resolver;

import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The searches behind {@code require} and {@code import}, for one program. */
public final class Resolver {
  private static final String NODE_MODULES = "node_modules";

  final ModuleFiles files;
  final Manifests manifests;
  private final ModuleOptions options;
  private final List<Path> extraRoots;

  /**
   * Creates a resolver with nothing cached.
   *
   * @param jsonParser gives ordered maps, lists and strings, or throws IllegalArgumentException
   */
  public Resolver(
      ModuleFiles disk, ModuleOptions options, Function<String, @Nullable Object> jsonParser) {
    this.options = options;
    Resources classPath = options.classPath();
    files = classPath == null ? disk : new ClassPathFiles(classPath, disk);
    manifests = new Manifests(files, jsonParser);
    extraRoots = new ArrayList<>(options.packageRoots());
    if (classPath != null) {
      extraRoots.add(ClassPathFiles.PACKAGES);
    }
  }

  /** The node_modules directories that a module in {@code directory} sees, nearest first. */
  public static List<Path> packageRoots(Path directory) {
    List<Path> roots = new ArrayList<>();
    for (Path at = directory; at != null; at = at.getParent()) {
      if (!at.endsWith(NODE_MODULES)) {
        roots.add(at.resolve(NODE_MODULES));
      }
    }
    return roots;
  }

  public ModuleFiles files() {
    return files;
  }

  /**
   * Returns the real path of the file that {@code require} means, or null if there is none.
   *
   * @param directory where the requiring module is, absolute
   * @param roots the directories that hold packages, in search order
   * @param extensions what to try after a name that is no file, in order
   * @throws ResolutionException if the search meets a package that is broken or hides the file
   */
  public @Nullable Path resolve(
      String specifier, Path directory, List<Path> roots, List<String> extensions) {
    try {
      Path file =
          new RequireSearch(this, directory, withExtraRoots(roots), extensions).find(specifier);
      return file == null ? null : realPath(file);
    } catch (InvalidPathException _) {
      return null;
    }
  }

  /**
   * Returns the real URL that {@code import} means in the module at the file URL {@code parent}.
   *
   * @throws ResolutionException if there is no such module
   */
  public String resolveImport(String specifier, String parent, Predicate<String> isBuiltin) {
    ImportSearch search = new ImportSearch(this, parent, conditions("import"), isBuiltin);
    try {
      return search.confirm(specifier, search.locate(specifier));
    } catch (InvalidPathException invalid) {
      throw new ResolutionException(
          "ERR_INVALID_MODULE_SPECIFIER",
          "Invalid module \"" + specifier + "\": " + invalid.getReason());
    }
  }

  /** The "type" of the package that holds the file: "module", "commonjs", or else empty. */
  public String packageType(Path file) {
    Manifest manifest = manifests.governing(file.getParent());
    String type = manifest == null ? "" : manifest.text("type");
    return type.equals("module") || type.equals("commonjs") ? type : "";
  }

  /** The nearest package.json at or above {@code start}. */
  public @Nullable Path manifestOf(Path start) {
    Manifest manifest = manifests.governing(start);
    return manifest == null ? null : manifest.file();
  }

  /**
   * The conditions that hold for {@code how}, which is "import" or "require". Node also has
   * "node-addons", without which a package offers what needs no native addon.
   */
  public Set<String> conditions(String how) {
    Set<String> conditions = new LinkedHashSet<>(List.of("node", how, "module-sync"));
    if (options.flags().containsKey("--no-experimental-require-module")) {
      conditions.remove("module-sync");
    }
    conditions.addAll(options.flags().getOrDefault("--conditions", List.of()));
    return conditions;
  }

  static boolean isRelative(String specifier) {
    String slashed = specifier.replace(File.separatorChar, '/') + "/";
    return slashed.startsWith("./") || slashed.startsWith("../");
  }

  List<Path> allPackageRoots(Path directory) {
    return withExtraRoots(packageRoots(directory));
  }

  /** The exports of the package around {@code directory}, if it has that name. */
  @Nullable SubpathMap ownExports(Path directory, String name) {
    Manifest own = manifests.governing(directory);
    return own != null && own.text("name").equals(name) ? SubpathMap.exportsOf(own) : null;
  }

  @Nullable Path realPath(Path file) {
    try {
      return options.flags().containsKey("--preserve-symlinks") ? file : files.realPath(file);
    } catch (IOException _) {
      return null;
    }
  }

  private List<Path> withExtraRoots(List<Path> roots) {
    List<Path> all = new ArrayList<>(roots);
    all.addAll(extraRoots);
    return all;
  }
}
