package dev.gyre.web;

import dev.gyre.http.Response;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A cookie to set. It is immutable. At first it lasts for the browser's session, is for every path,
 * is hidden from scripts, and is not sent with other sites' posts. Its value is percent-encoded.
 */
public final class Cookie {
  private static final Pattern QUOTED = Pattern.compile("^\"(.*)\"$");

  /** Which requests that another site starts carry it. */
  public enum SameSite {
    STRICT("Strict"),
    LAX("Lax"),
    NONE("None");

    private final String word;

    SameSite(String word) {
      this.word = word;
    }
  }

  /** Browsers silently drop a cookie whose name and value are longer. */
  private static final int MOST_BYTES = 4096;

  private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern ATTRIBUTE = Pattern.compile("[!-~&&[^;]]+");

  private final String pair;
  private final Map<String, String> attributes;

  private Cookie(String pair, Map<String, String> attributes) {
    this.pair = pair;
    this.attributes = attributes;
  }

  public static Cookie of(String name, String value) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("A cookie's name must be a token");
    }
    String pair = name + "=" + Percent.encode(value);
    if (pair.length() > MOST_BYTES) {
      throw new IllegalArgumentException("The cookie " + name + " has more than 4096 bytes");
    }
    Cookie cookie =
        new Cookie(pair, Map.of("HttpOnly", "")).withPath("/").withSameSite(SameSite.LAX);
    // Browsers take these names only so.
    return name.startsWith("__Secure-") || name.startsWith("__Host-") ? cookie.secure() : cookie;
  }

  /** Zero deletes it. */
  public Cookie withMaxAge(Duration age) {
    return with("Max-Age", "=" + age.toSeconds());
  }

  public Cookie withPath(String path) {
    return with("Path", "=" + checked(path));
  }

  public Cookie withDomain(String domain) {
    return with("Domain", "=" + checked(domain));
  }

  /** {@link SameSite#NONE} also makes it {@link #secure}, as browsers demand. */
  public Cookie withSameSite(SameSite policy) {
    return (policy == SameSite.NONE ? secure() : this).with("SameSite", "=" + policy.word);
  }

  /** Sent over HTTPS only. */
  public Cookie secure() {
    return with("Secure", "");
  }

  public Cookie visibleToScripts() {
    Map<String, String> changed = new LinkedHashMap<>(attributes);
    changed.remove("HttpOnly");
    return new Cookie(pair, changed);
  }

  /** The response, with a Set-Cookie for this. */
  public Response setOn(Response response) {
    StringBuilder header = new StringBuilder(pair);
    attributes.forEach((name, rest) -> header.append("; ").append(name).append(rest));
    return response.plusHeader("Set-Cookie", header.toString());
  }

  /**
   * Other programs on a domain set cookies too, so a value that cannot be decoded stays as it is.
   */
  static Optional<String> find(String name, List<String> headers) {
    return headers.stream()
        .flatMap(header -> Arrays.stream(header.split(";", -1)))
        .map(pair -> pair.split("=", 2))
        .filter(parts -> parts.length == 2 && parts[0].strip().equals(name))
        .map(parts -> QUOTED.matcher(parts[1].strip()).replaceFirst("$1"))
        .map(value -> Objects.requireNonNullElse(Percent.decode(value, false), value))
        .findFirst();
  }

  private Cookie with(String name, String rest) {
    Map<String, String> changed = new LinkedHashMap<>(attributes);
    changed.put(name, rest);
    return new Cookie(pair, changed);
  }

  private static String checked(String value) {
    if (!ATTRIBUTE.matcher(value).matches()) {
      throw new IllegalArgumentException("A cookie's path or domain is visible ASCII without ;");
    }
    return value;
  }
}
