package dev.gyre.node.resolver;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads each package.json once. */
final class Manifests {
  private final Map<Path, Manifest> byDirectory = new HashMap<>();
  private final ModuleFiles files;
  private final Function<String, @Nullable Object> jsonParser;

  Manifests(ModuleFiles files, Function<String, @Nullable Object> jsonParser) {
    this.files = files;
    this.jsonParser = jsonParser;
  }

  @Nullable Manifest in(Path directory) {
    return byDirectory.computeIfAbsent(directory, this::read);
  }

  /** The nearest manifest at or above {@code start}, within the same installed package. */
  @Nullable Manifest governing(@Nullable Path start) {
    for (Path at = start; at != null && !at.endsWith("node_modules"); at = at.getParent()) {
      Manifest manifest = in(at);
      if (manifest != null) {
        return manifest;
      }
    }
    return null;
  }

  private @Nullable Manifest read(Path directory) {
    Manifest blank = new Manifest(directory, Map.of());
    if (!files.isFile(blank.file())) {
      return null;
    }
    try {
      Object json = jsonParser.apply(files.readText(blank.file()));
      if (json instanceof Map<?, ?> fields) {
        return new Manifest(directory, fields);
      }
      throw blank.invalid("it must hold an object");
    } catch (IOException unreadable) {
      throw blank.invalid("it cannot be read");
    } catch (IllegalArgumentException malformed) {
      throw blank.invalid(String.valueOf(malformed.getMessage()));
    }
  }
}
