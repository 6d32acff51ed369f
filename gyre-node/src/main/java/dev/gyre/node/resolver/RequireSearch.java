package dev.gyre.node.resolver;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One search for {@code require}. */
final class RequireSearch {
  private final Resolver resolver;
  private final Manifests manifests;
  private final Set<String> conditions;
  private final Path directory;
  private final List<Path> roots;
  private final List<String> extensions;

  RequireSearch(Resolver resolver, Path directory, List<Path> roots, List<String> extensions) {
    this.resolver = resolver;
    this.directory = directory;
    this.roots = roots;
    this.extensions = extensions;
    manifests = resolver.manifests;
    conditions = resolver.conditions("require");
  }

  @Nullable Path find(String specifier) {
    if (Resolver.isRelative(specifier) || Path.of(specifier).isAbsolute()) {
      return under(directory, specifier);
    }
    SubpathMap imports =
        specifier.startsWith("#") ? SubpathMap.importsOf(manifests.governing(directory)) : null;
    return imports != null ? mapped(imports, specifier) : inPackage(specifier);
  }

  private @Nullable Path inPackage(String specifier) {
    PackageName wanted = PackageName.of(specifier);
    String name = wanted.name();
    String subpath = wanted.subpath();
    SubpathMap self = resolver.ownExports(directory, name);
    if (self != null) {
      return mapped(self, subpath);
    }
    for (Path root : roots) {
      SubpathMap exports = SubpathMap.exportsOf(manifests.in(root.resolve(name).normalize()));
      Path file = exports != null ? mapped(exports, subpath) : under(root, specifier);
      if (file != null) {
        return file;
      }
    }
    return null;
  }

  /** A mapped path is exact: no extension or index is tried. */
  private @Nullable Path mapped(SubpathMap map, String subpath) {
    String target = map.lookUp(subpath, conditions);
    if (!target.startsWith("./")) {
      return inPackage(target);
    }
    Path file = FileUrls.resolve(map.manifest().directory(), target);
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
    return file != null ? file : asDirectory(path);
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
      throw new ResolutionException(
          "MODULE_NOT_FOUND",
          "Cannot find module '%s'. Please verify that %s has a valid \"main\" entry"
              .formatted(main, manifest.file()));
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

  private boolean isFile(Path path) {
    return resolver.files.isFile(path);
  }

  private static ResolutionException missing(Path file, Manifest manifest) {
    return new ResolutionException(
        "MODULE_NOT_FOUND", "Cannot find module '" + file + "', named in " + manifest.file());
  }
}
