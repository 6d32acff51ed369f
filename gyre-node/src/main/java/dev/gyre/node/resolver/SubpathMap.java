package dev.gyre.node.resolver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The "exports" or "imports" of a package: subpaths and patterns, mapped under conditions. */
final class SubpathMap {
  private static final Set<String> ESCAPING_SEGMENTS = Set.of(".", "..", "node_modules");
  private static final String INVALID_TARGET = "ERR_INVALID_PACKAGE_TARGET";

  /** Stands for a null target, which hides a subpath. No valid target is empty. */
  private static final String HIDDEN = "";

  private final Manifest manifest;
  private final String field;
  private final Map<?, ?> entries;

  private SubpathMap(Manifest manifest, String field, Map<?, ?> entries) {
    this.manifest = manifest;
    this.field = field;
    this.entries = entries;
  }

  static @Nullable SubpathMap exportsOf(@Nullable Manifest manifest) {
    Object exports = manifest == null ? null : manifest.field("exports");
    if (manifest == null || exports == null) {
      return null;
    }
    Map<?, ?> entries =
        exports instanceof Map<?, ?> map && holdsSubpaths(manifest, map)
            ? map
            : Map.of(".", exports);
    return new SubpathMap(manifest, "exports", entries);
  }

  static @Nullable SubpathMap importsOf(@Nullable Manifest manifest) {
    return manifest != null && manifest.field("imports") instanceof Map<?, ?> entries
        ? new SubpathMap(manifest, "imports", entries)
        : null;
  }

  Manifest manifest() {
    return manifest;
  }

  /** A path that starts with "./", or for "imports" possibly the specifier of another package. */
  String lookUp(String subpath, Set<String> active) {
    if (field.equals("imports") && (subpath.equals("#") || subpath.endsWith("/"))) {
      throw new ResolutionException(
          "ERR_INVALID_MODULE_SPECIFIER",
          "Invalid module \"" + subpath + "\" is not a valid internal imports specifier name");
    }
    Optional<String> target =
        entries.containsKey(subpath) && !subpath.contains("*") && !subpath.endsWith("/")
            ? select(entries.get(subpath), subpath, active)
            : matchPattern(subpath, active);
    return target.filter(found -> !found.equals(HIDDEN)).orElseThrow(() -> notOffered(subpath));
  }

  private static boolean holdsSubpaths(Manifest manifest, Map<?, ?> exports) {
    int subpaths = 0;
    for (Object key : exports.keySet()) {
      subpaths += key.toString().startsWith(".") ? 1 : 0;
    }
    if (subpaths > 0 && subpaths < exports.size()) {
      throw manifest.invalid(
          "\"exports\" cannot contain some keys starting with '.' and some not."
              + " The exports object must either be an object of package subpath keys"
              + " or an object of main entry condition name keys only.");
    }
    return subpaths > 0;
  }

  /** The pattern with the longest text before its star wins, and then the longest in all. */
  private Optional<String> matchPattern(String subpath, Set<String> active) {
    String best = "";
    for (Object key : entries.keySet()) {
      String pattern = key.toString();
      int lead = pattern.indexOf('*') - best.indexOf('*');
      if (matches(pattern, subpath)
          && (lead > 0 || (lead == 0 && pattern.length() > best.length()))) {
        best = pattern;
      }
    }
    if (best.isEmpty()) {
      return Optional.empty();
    }
    int star = best.indexOf('*');
    String match = subpath.substring(star, subpath.length() - (best.length() - star - 1));
    if (escapes(match)) {
      throw new ResolutionException(
          "ERR_INVALID_MODULE_SPECIFIER",
          "Invalid module \"%s\" request is not a valid match in pattern \"%s\" for the \"%s\" resolution of %s"
              .formatted(subpath, best, field, manifest.file()));
    }
    return select(entries.get(best), best, active).map(target -> target.replace("*", match));
  }

  private static boolean matches(String pattern, String subpath) {
    int star = pattern.indexOf('*');
    return star >= 0
        && star == pattern.lastIndexOf('*')
        && subpath.length() >= pattern.length()
        && subpath.startsWith(pattern.substring(0, star))
        && subpath.endsWith(pattern.substring(star + 1));
  }

  /** Empty if no condition applies. */
  private Optional<String> select(@Nullable Object target, String key, Set<String> active) {
    return switch (target) {
      case null -> Optional.of(HIDDEN);
      case String path when isValid(path) -> Optional.of(path);
      case List<?> fallbacks -> firstValid(fallbacks, key, active);
      case Map<?, ?> conditions -> firstApplicable(conditions, key, active);
      default ->
          throw new ResolutionException(
              INVALID_TARGET,
              "Invalid \"%s\" target \"%s\" defined for '%s' in the package config %s; targets must start with \"./\" and stay in the package"
                  .formatted(field, target, key, manifest.file()));
    };
  }

  private Optional<String> firstApplicable(Map<?, ?> conditions, String key, Set<String> active) {
    if (conditions.keySet().stream().anyMatch(name -> name.toString().matches("0|[1-9][0-9]*"))) {
      throw manifest.invalid("\"" + field + "\" cannot contain numeric property keys");
    }
    for (Map.Entry<?, ?> condition : conditions.entrySet()) {
      if (condition.getKey().equals("default") || active.contains(condition.getKey().toString())) {
        Optional<String> target = select(condition.getValue(), key, active);
        if (target.isPresent()) {
          return target;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> firstValid(List<?> fallbacks, String key, Set<String> active) {
    boolean hidden = fallbacks.isEmpty();
    ResolutionException invalid = null;
    for (Object fallback : fallbacks) {
      try {
        Optional<String> target = select(fallback, key, active);
        if (target.filter(HIDDEN::equals).isPresent()) {
          hidden = true;
          invalid = null;
        } else if (target.isPresent()) {
          return target;
        }
      } catch (ResolutionException failure) {
        invalid = failure;
      }
    }
    if (invalid != null) {
      throw invalid;
    }
    return hidden ? Optional.of(HIDDEN) : Optional.empty();
  }

  private boolean isValid(String target) {
    if (target.startsWith("./")) {
      return !escapes(target.substring(2));
    }
    return field.equals("imports") && target.matches("[^./#][^:]*");
  }

  private static boolean escapes(String path) {
    for (String segment : path.replace('\\', '/').split("/", -1)) {
      if (ESCAPING_SEGMENTS.contains(decoded(segment).toLowerCase(Locale.ROOT))) {
        return true;
      }
    }
    return false;
  }

  private static String decoded(String segment) {
    try {
      return URLDecoder.decode(segment, UTF_8);
    } catch (IllegalArgumentException _) {
      return segment;
    }
  }

  private ResolutionException notOffered(String subpath) {
    if (field.equals("imports")) {
      return new ResolutionException(
          "ERR_PACKAGE_IMPORT_NOT_DEFINED",
          "Package import specifier \"%s\" is not defined in package %s"
              .formatted(subpath, manifest.file()));
    }
    String problem =
        subpath.equals(".")
            ? "No \"exports\" main defined"
            : "Package subpath '" + subpath + "' is not defined by \"exports\"";
    return new ResolutionException(
        "ERR_PACKAGE_PATH_NOT_EXPORTED", problem + " in " + manifest.file());
  }
}
