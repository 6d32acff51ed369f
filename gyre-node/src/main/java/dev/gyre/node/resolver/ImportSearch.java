package dev.gyre.node.resolver;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One search for {@code import}. Specifiers are URLs, so no extension or index is tried. */
final class ImportSearch {
  private static final List<String> MAIN_ENDINGS =
      List.of("", ".js", ".json", ".node", "/index.js", "/index.json", "/index.node");
  private static final List<String> HINTED = List.of(".js", ".json");

  private final Resolver resolver;
  private final ModuleFiles files;
  private final Set<String> conditions;
  private final Predicate<String> isBuiltin;
  private final Path directory;
  private final String importedFrom;

  /** {@code parent} is the URL of the importing module, or of a folder if it ends with a slash. */
  ImportSearch(
      Resolver resolver, String parent, Set<String> conditions, Predicate<String> isBuiltin) {
    this.resolver = resolver;
    this.conditions = conditions;
    this.isBuiltin = isBuiltin;
    files = resolver.files;
    Path from = FileUrls.toPath(parent);
    Path above = from.getParent();
    boolean isFolder = FileUrls.withoutSuffix(parent).endsWith("/");
    directory = isFolder || above == null ? from : above;
    importedFrom = " imported from " + from + (isFolder && above != null ? "/" : "");
  }

  /** The URL that the specifier means, whether or not anything is there. */
  String locate(String specifier) {
    if (specifier.regionMatches(true, 0, "file:", 0, "file:".length())) {
      return url(FileUrls.toPath(specifier), specifier);
    }
    if (specifier.startsWith("//")) {
      return locate("file:" + specifier);
    }
    if (specifier.startsWith("/") || Resolver.isRelative(specifier)) {
      return at(directory, specifier);
    }
    if (!specifier.startsWith("#")) {
      return inPackage(specifier, directory);
    }
    SubpathMap imports = SubpathMap.importsOf(resolver.manifests.governing(directory));
    if (imports == null) {
      throw new ResolutionException(
          "ERR_PACKAGE_IMPORT_NOT_DEFINED",
          "Package import specifier \"" + specifier + "\" is not defined" + importedFrom);
    }
    return mapped(imports, specifier);
  }

  /** The real URL of the file at {@code url}, which is where the specifier led. */
  String confirm(String specifier, String url) {
    if (!url.startsWith("file:")) {
      return url;
    }
    Path file = FileUrls.toPath(url);
    if (files.isDirectory(file)) {
      throw new ResolutionException(
          "ERR_UNSUPPORTED_DIR_IMPORT",
          "Directory import '"
              + file
              + "' is not supported resolving ES modules"
              + importedFrom
              + hint(specifier, file),
          url);
    }
    Path real = files.isFile(file) ? resolver.realPath(file) : null;
    if (real == null || FileUrls.withoutSuffix(url).endsWith("/")) {
      throw new ResolutionException(
          "ERR_MODULE_NOT_FOUND",
          "Cannot find module '" + file + "'" + importedFrom + hint(specifier, file),
          url);
    }
    return FileUrls.of(real) + FileUrls.suffix(url);
  }

  /** Names the file that {@code require} would have found, by adding an extension or an index. */
  private String hint(String specifier, Path missing) {
    Path meant;
    try {
      meant = new RequireSearch(resolver, directory, List.of(), HINTED).find(missing.toString());
    } catch (ResolutionException _) {
      return "";
    }
    String name = specifier.replaceFirst("/$", "");
    String ending = meant == null ? "" : meant.toString();
    if (!ending.startsWith(missing.toString())
        || !missing.toString().endsWith(name.substring(name.lastIndexOf('/') + 1))) {
      return "";
    }
    String added = ending.substring(missing.toString().length()).replace(File.separatorChar, '/');
    return added.isEmpty() ? "" : "\nDid you mean to import \"" + name + added + "\"?";
  }

  private String inPackage(String specifier, Path from) {
    if (isBuiltin.test(specifier)) {
      return "node:" + specifier;
    }
    PackageName wanted = PackageName.of(specifier);
    if (!wanted.isValid()) {
      throw new ResolutionException(
          "ERR_INVALID_MODULE_SPECIFIER",
          "Invalid module \"" + specifier + "\" is not a valid package name" + importedFrom);
    }
    SubpathMap self = resolver.ownExports(from, wanted.name());
    if (self != null) {
      return mapped(self, wanted.subpath());
    }
    for (Path root : resolver.allPackageRoots(from)) {
      Path folder = root.resolve(wanted.name());
      Manifest manifest = resolver.manifests.in(folder);
      SubpathMap exports = SubpathMap.exportsOf(manifest);
      if (exports != null) {
        return mapped(exports, wanted.subpath());
      }
      if (manifest != null || files.isDirectory(folder)) {
        return wanted.subpath().equals(".")
            ? main(folder, manifest == null ? "" : manifest.text("main"))
            : at(folder, wanted.subpath());
      }
    }
    throw noPackage(wanted.name());
  }

  private String mapped(SubpathMap map, String subpath) {
    String target;
    try {
      target = map.lookUp(subpath, conditions);
    } catch (ResolutionException failure) {
      throw new ResolutionException(failure.code(), failure.getMessage() + importedFrom);
    }
    Path folder = map.manifest().directory();
    return target.startsWith("./") ? at(folder, target) : inPackage(target, folder);
  }

  /** A package without "exports" keeps the guessing of CommonJS for its entry point. */
  private String main(Path folder, String main) {
    for (String stem : main.isEmpty() ? List.of("index") : List.of(main, "index")) {
      for (String ending : MAIN_ENDINGS) {
        Path file = folder.resolve(stem + ending).normalize();
        if (files.isFile(file)) {
          return FileUrls.of(file);
        }
      }
    }
    throw noPackage(folder.resolve(main.isEmpty() ? "index.js" : main).normalize().toString());
  }

  private ResolutionException noPackage(String name) {
    return new ResolutionException(
        "ERR_MODULE_NOT_FOUND", "Cannot find package '" + name + "'" + importedFrom);
  }

  private static String at(Path folder, String reference) {
    return url(FileUrls.resolve(folder, reference), reference);
  }

  private static String url(Path path, String reference) {
    String url = FileUrls.of(path);
    boolean isFolder = ("/" + FileUrls.withoutSuffix(reference)).matches(".*/\\.{0,2}");
    return url + (isFolder && !url.endsWith("/") ? "/" : "") + FileUrls.suffix(reference);
  }
}
