package dev.gyre.node.resolver;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The package.json of a directory, parsed into maps, lists, strings and nulls. */
record Manifest(Path directory, Map<?, ?> fields) {
  static final String FILE_NAME = "package.json";

  Path file() {
    return directory.resolve(FILE_NAME);
  }

  @Nullable Object field(String name) {
    return fields.get(name);
  }

  /** The field if it is a string, and otherwise the empty string. */
  String text(String name) {
    return field(name) instanceof String text ? text : "";
  }

  ResolutionException invalid(String reason) {
    return new ResolutionException(
        "ERR_INVALID_PACKAGE_CONFIG", "Invalid package config " + file() + ": " + reason);
  }
}
