package dev.gyre.node.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.node.url.PercentEncoding;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The content of a {@code data:} URL. */
public record DataUrl(String type, ByteBuffer content) {
  private static final Pattern BASE64_MARK = Pattern.compile("(?i); *+base64$");

  /** Takes what follows the scheme, without a fragment. Null if it is malformed. */
  public static @Nullable DataUrl parse(String text) {
    int comma = text.indexOf(',');
    if (comma < 0) {
      return null;
    }
    byte[] content = PercentEncoding.decodeBytes(text.substring(comma + 1));
    Matcher mark = BASE64_MARK.matcher(text.substring(0, comma).trim());
    if (mark.find()) {
      try {
        content = Base64.getDecoder().decode(new String(content, ISO_8859_1).replaceAll("\\s", ""));
      } catch (IllegalArgumentException _) {
        return null;
      }
    }
    String given = mark.replaceFirst("");
    MediaType type = MediaType.parse(given.startsWith(";") ? "text/plain" + given : given);
    return new DataUrl(
        type == null ? "text/plain;charset=US-ASCII" : type.toString(), ByteBuffer.wrap(content));
  }
}
