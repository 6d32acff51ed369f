package dev.gyre.cli;

import dev.gyre.node.access.Permissions;
import dev.gyre.node.runtime.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns {@code --permission} and its grants into the limits that an embedded runtime can have. */
final class PermissionFlags {
  private PermissionFlags() {}

  static Permissions of(Map<String, List<String>> flags, Launch.Entry entry) throws UsageException {
    if (!flags.containsKey("--permission")) {
      for (String name : flags.keySet()) {
        if (name.startsWith("--allow-")) {
          throw new UsageException(name + " needs --permission");
        }
      }
      return Permissions.ALL;
    }
    List<String> readable = new ArrayList<>(flags.getOrDefault("--allow-fs-read", List.of()));
    if (entry instanceof Launch.Script script) {
      readable.add(script.path());
    }
    return new Permissions(
        places(readable),
        places(flags.getOrDefault("--allow-fs-write", List.of())),
        true,
        flags.containsKey("--allow-child-process"),
        true);
  }

  /** Null for all files. */
  private static @Nullable List<Path> places(List<String> grants) throws UsageException {
    if (grants.contains("*")) {
      return null;
    }
    List<Path> places = new ArrayList<>();
    for (String grant : grants) {
      String place = grant.replaceFirst("/\\*$", "/");
      if (place.isEmpty() || place.matches(".*\\*.+")) {
        throw new UsageException(
            "a permission is for a file, a folder, or what starts as it does before a last *, not '"
                + grant
                + "'");
      }
      places.add(Path.of(place));
    }
    return places;
  }
}
