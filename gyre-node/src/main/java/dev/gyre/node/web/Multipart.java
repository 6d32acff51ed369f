package dev.gyre.node.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.codec.ByteSearch;
import dev.gyre.node.url.PercentEncoding;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The format multipart/form-data (RFC 7578), with names escaped as browsers do. */
public final class Multipart {
  /** The content lies from {@code start} to {@code end} in the form's bytes. */
  public record Part(
      String name, @Nullable String filename, Map<String, String> headers, int start, int end) {}

  private static final int LONGEST_HEAD = 16 * 1024;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** A backslash escapes nothing here: browsers send it as it is. */
  private static final Pattern PARAMETER =
      Pattern.compile(";[ \\t]*+([\\w*-]++)=(?:\"([^\"]*+)\"|([^; \\t]*+))");

  private Multipart() {}

  /** Unguessable, so that no content can end its part early. */
  public static String newBoundary() {
    byte[] bytes = new byte[16];
    RANDOM.nextBytes(bytes);
    return "----formdata-" + HexFormat.of().formatHex(bytes);
  }

  /** What comes before a part's content. Only a file has a name and a type. */
  public static String head(String boundary, String name, @Nullable String filename, String type) {
    String start = "--" + boundary + "\r\nContent-Disposition: form-data; name=" + quote(name);
    return filename == null
        ? start + "\r\n\r\n"
        : start + "; filename=" + quote(filename) + "\r\nContent-Type: " + type + "\r\n\r\n";
  }

  /**
   * Splits a whole form.
   *
   * @throws IllegalArgumentException saying what is malformed
   */
  public static List<Part> parse(ByteBuffer form, String boundary) {
    String delimiter = "\r\n--" + boundary;
    int at =
        startsWith(form, 0, "--" + boundary)
            ? delimiter.length() - 2
            : find(form, delimiter, 0, "the first boundary") + delimiter.length();
    List<Part> parts = new ArrayList<>();
    while (!startsWith(form, at, "--")) {
      int headEnd = find(form, "\r\n\r\n", at, "the end of a part's headers");
      if (headEnd - at > LONGEST_HEAD) {
        throw new IllegalArgumentException("a part's headers exceed " + LONGEST_HEAD + " bytes");
      }
      int end = find(form, delimiter, headEnd + 2, "the closing boundary");
      String head = UTF_8.decode(form.slice(at, headEnd - at)).toString();
      parts.add(part(headers(head), Math.min(headEnd + 4, end), end));
      at = end + delimiter.length();
    }
    return parts;
  }

  private static Map<String, String> headers(String head) {
    Map<String, String> headers = new HashMap<>();
    for (String line : head.lines().filter(text -> !text.isBlank()).toList()) {
      String[] halves = line.split(":", 2);
      if (halves.length < 2) {
        throw new IllegalArgumentException("a part's header has no colon");
      }
      headers.put(halves[0].trim().toLowerCase(Locale.ROOT), halves[1].trim());
    }
    return headers;
  }

  private static Part part(Map<String, String> headers, int start, int end) {
    Map<String, String> parameters = new HashMap<>();
    Matcher found = PARAMETER.matcher(headers.getOrDefault("content-disposition", ""));
    while (found.find()) {
      String value = found.group(2) == null ? found.group(3) : unescape(found.group(2));
      parameters.put(found.group(1).toLowerCase(Locale.ROOT), value);
    }
    String name = parameters.get("name");
    if (name == null) {
      throw new IllegalArgumentException("a part has no name");
    }
    // RFC 8187: a character set, a language and the escaped name, between apostrophes.
    String extended = parameters.get("filename*");
    String filename =
        extended == null
            ? parameters.get("filename")
            : PercentEncoding.decode(extended.substring(extended.lastIndexOf('\'') + 1));
    return new Part(name, filename, headers, start, end);
  }

  private static String quote(String name) {
    return '"' + name.replace("\n", "%0A").replace("\r", "%0D").replace("\"", "%22") + '"';
  }

  private static String unescape(String name) {
    return name.replace("%0A", "\n").replace("%0D", "\r").replace("%22", "\"");
  }

  private static int find(ByteBuffer form, String text, int from, String role) {
    int at = ByteSearch.find(form, ISO_8859_1.encode(text), from, 1);
    if (at < 0) {
      throw new IllegalArgumentException(role + " is missing");
    }
    return at;
  }

  private static boolean startsWith(ByteBuffer form, int at, String text) {
    return at + text.length() <= form.limit()
        && form.slice(at, text.length()).equals(ISO_8859_1.encode(text));
  }
}
