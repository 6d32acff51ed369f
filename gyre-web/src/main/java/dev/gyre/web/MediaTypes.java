package dev.gyre.web;

import dev.gyre.http.Headers;
import java.net.URLConnection;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a Content-Type says, and which one a file has. */
final class MediaTypes {
  /** Those that web pages use and the JDK's table lacks. */
  private static final Map<String, String> BY_EXTENSION =
      Map.of(
          "mjs", "text/javascript",
          "map", "application/json",
          "webmanifest", "application/manifest+json",
          "avif", "image/avif",
          "ico", "image/x-icon",
          "woff", "font/woff",
          "woff2", "font/woff2",
          "ttf", "font/ttf",
          "otf", "font/otf");

  private static final Pattern PARAMETER =
      Pattern.compile(";\\s*+([^=;\\s]++)=(?:\"([^\"]*+)\"|([^;\\s]*+))");

  private MediaTypes() {}

  static String of(Headers headers) {
    return headers.get("Content-Type").orElse("").split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
  }

  static String ofFile(String name) {
    String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    String type =
        BY_EXTENSION.getOrDefault(
            extension, URLConnection.guessContentTypeFromName("file." + extension));
    if (type == null || !name.contains(".")) {
      return "application/octet-stream";
    }
    return type.startsWith("text/") ? type + "; charset=utf-8" : type;
  }

  /** A parameter of a header such as {@code form-data; name="a"}. Browsers escape with % alone. */
  static Optional<String> parameter(String header, String name) {
    return PARAMETER
        .matcher(header)
        .results()
        .filter(found -> found.group(1).equalsIgnoreCase(name))
        .map(found -> Objects.requireNonNullElse(found.group(2), found.group(3)))
        .findFirst();
  }
}
