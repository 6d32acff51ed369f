package dev.gyre.node.url;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed URL. Each part is held as it is written out. */
public final class Url {
  static final int NO_PORT = -1;

  private static final Map<String, Integer> SPECIAL_SCHEMES =
      Map.of("ftp", 21, "file", NO_PORT, "http", 80, "https", 443, "ws", 80, "wss", 443);

  String scheme = "";
  String username = "";
  String password = "";
  @Nullable String host;
  int port = NO_PORT;
  final List<String> segments = new ArrayList<>();

  /** In place of the segments, for a URL such as mailto's. */
  @Nullable String opaquePath;

  @Nullable String query;
  @Nullable String fragment;

  Url() {}

  /**
   * Parses text, which may be relative to {@code base}.
   *
   * @throws InvalidUrlException if it is no URL
   */
  public static Url parse(String text, @Nullable Url base) {
    return new UrlParser(new Url()).parse(text, base);
  }

  /** href, origin, protocol, username, password, host, hostname, port, pathname, search, hash. */
  public List<String> properties() {
    return List.of(
        toString(),
        origin(),
        scheme + ":",
        username,
        password,
        hostAndPort(),
        host == null ? "" : host,
        port == NO_PORT ? "" : String.valueOf(port),
        path(),
        query == null || query.isEmpty() ? "" : "?" + query,
        fragment == null || fragment.isEmpty() ? "" : "#" + fragment);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(scheme).append(':');
    if (host != null) {
      String credentials = password.isEmpty() ? username : username + ":" + password;
      text.append("//")
          .append(credentials)
          .append(hasCredentials() ? "@" : "")
          .append(hostAndPort());
    } else if (segments.size() > 1 && segments.getFirst().isEmpty()) {
      // Or else the path would be read as a host.
      text.append("/.");
    }
    text.append(path());
    text.append(query == null ? "" : "?" + query).append(fragment == null ? "" : "#" + fragment);
    return text.toString();
  }

  static boolean isSpecial(String scheme) {
    return SPECIAL_SCHEMES.containsKey(scheme);
  }

  boolean isSpecial() {
    return isSpecial(scheme);
  }

  boolean isFile() {
    return scheme.equals("file");
  }

  boolean hasCredentials() {
    return !username.isEmpty() || !password.isEmpty();
  }

  void setPort(int number) {
    port = number == SPECIAL_SCHEMES.getOrDefault(scheme, NO_PORT) ? NO_PORT : number;
  }

  void setQuery(@Nullable String text) {
    PercentEncoding set = isSpecial() ? PercentEncoding.SPECIAL_QUERY : PercentEncoding.QUERY;
    query = text == null ? null : set.encode(text);
  }

  void setFragment(@Nullable String text) {
    fragment = text == null ? null : PercentEncoding.FRAGMENT.encode(text);
  }

  private String hostAndPort() {
    return host == null ? "" : port == NO_PORT ? host : host + ":" + port;
  }

  String path() {
    if (opaquePath != null) {
      return opaquePath;
    }
    return segments.isEmpty() ? "" : "/" + String.join("/", segments);
  }

  private String origin() {
    if (!scheme.equals("blob")) {
      return isSpecial() && !isFile() ? scheme + "://" + hostAndPort() : "null";
    }
    try {
      Url maker = parse(path(), null);
      return maker.scheme.equals("http") || maker.scheme.equals("https") ? maker.origin() : "null";
    } catch (InvalidUrlException _) {
      return "null";
    }
  }
}
