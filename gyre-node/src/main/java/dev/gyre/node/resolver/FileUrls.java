package dev.gyre.node.resolver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Between paths and {@code file:} URLs, as url.pathToFileURL and url.fileURLToPath spell them. */
public final class FileUrls {
  private static final String ESCAPED = "\"#%<>?[\\]^`{|}~";
  private static final Pattern ENCODED_SEPARATOR = Pattern.compile("(?i)%2f|%5c");
  private static final Pattern SCHEME_AND_HOST =
      Pattern.compile("(?i)^file:(//(localhost)?(?=/|$))?");

  private FileUrls() {}

  public static String of(Path path) {
    String slashed = path.toString().replace(File.separatorChar, '/');
    StringBuilder url = new StringBuilder(slashed.startsWith("/") ? "file://" : "file:///");
    for (byte unit : slashed.getBytes(UTF_8)) {
      if (unit <= ' ' || unit == 0x7f || ESCAPED.indexOf(unit) >= 0) {
        url.append('%').append(HexFormat.of().withUpperCase().toHexDigits(unit));
      } else {
        url.append((char) unit);
      }
    }
    return url.toString();
  }

  /** The path of an absolute URL, whatever its query and fragment. */
  public static Path toPath(String url) {
    String path = SCHEME_AND_HOST.matcher(withoutSuffix(url)).replaceFirst("");
    if (path.startsWith("//") && !path.startsWith("///")) {
      throw new ResolutionException(
          "ERR_INVALID_FILE_URL_HOST", "File URL host must be \"localhost\" or empty: " + url);
    }
    boolean hasDrive = File.separatorChar == '\\' && path.matches("/[A-Za-z]:.*");
    return resolve(Path.of("/"), hasDrive ? path.substring(1) : path);
  }

  /** Where the relative URL {@code reference} leads from {@code directory}. */
  static Path resolve(Path directory, String reference) {
    String path = withoutSuffix(reference).replace('\\', '/');
    if (ENCODED_SEPARATOR.matcher(path).find()) {
      throw invalid(reference, "must not include encoded \"/\" or \"\\\" characters");
    }
    try {
      return directory.resolve(URLDecoder.decode(path.replace("+", "%2B"), UTF_8)).normalize();
    } catch (IllegalArgumentException _) {
      throw invalid(reference, "is no valid URL of a file");
    }
  }

  /** The query and fragment. */
  static String suffix(String reference) {
    return reference.substring(withoutSuffix(reference).length());
  }

  static String withoutSuffix(String reference) {
    return reference.split("[?#]", 2)[0];
  }

  private static ResolutionException invalid(String reference, String reason) {
    return new ResolutionException(
        "ERR_INVALID_MODULE_SPECIFIER", "Invalid module \"" + reference + "\" " + reason);
  }
}
