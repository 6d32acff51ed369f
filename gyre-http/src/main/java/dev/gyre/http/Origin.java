package dev.gyre.http;

import java.net.URI;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a request goes, and so which connections it can share. An IPv6 host has no brackets. */
record Origin(boolean secure, String host, int port) {
  // URI.getHost() gives nothing for a name with an underscore, as containers often have.
  private static final Pattern AUTHORITY =
      Pattern.compile("(?:\\[([0-9A-Fa-f:.]+)]|([\\w.~-]+))(?::(\\d{0,5}))?");

  static Origin of(URI uri) {
    boolean secure = "https".equalsIgnoreCase(uri.getScheme());
    if (!secure && !"http".equalsIgnoreCase(uri.getScheme())) {
      throw new IllegalArgumentException("Expected an http or https URI, not " + uri.getScheme());
    }
    String authority = uri.getRawAuthority() == null ? "" : uri.getRawAuthority();
    if (authority.contains("@")) {
      throw new IllegalArgumentException(
          "Credentials in a URI are not supported: set the Authorization header");
    }
    Matcher parts = AUTHORITY.matcher(authority);
    if (!parts.matches()) {
      throw new IllegalArgumentException("Not an ASCII host and a port: \"" + authority + "\"");
    }
    String host = parts.group(1) != null ? parts.group(1) : parts.group(2);
    String digits = parts.group(3);
    int port = digits == null || digits.isEmpty() ? defaultPort(secure) : Integer.parseInt(digits);
    if (port < 1 || port > 0xFFFF) {
      throw new IllegalArgumentException("A port is from 1 to 65535, not " + port);
    }
    return new Origin(secure, host.toLowerCase(Locale.ROOT), port);
  }

  /** For the Host header. */
  String authority() {
    return port == defaultPort(secure) ? bracketedHost() : hostAndPort();
  }

  String hostAndPort() {
    return bracketedHost() + ":" + port;
  }

  private String bracketedHost() {
    return host.contains(":") ? "[" + host + "]" : host;
  }

  @Override
  public String toString() {
    return (secure ? "https://" : "http://") + authority();
  }

  private static int defaultPort(boolean secure) {
    return secure ? 443 : 80;
  }
}
