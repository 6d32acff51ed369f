package dev.gyre.node.url;

import static dev.gyre.node.url.InvalidUrlException.check;

import java.util.Locale;
import java.util.regex.Matcher;

/** Assigning to a URL's properties. A value that does not fit is ignored, as far as it does not. */
public final class UrlSetters {
  private final Url url;
  private final UrlParser parser;

  private UrlSetters(Url url) {
    this.url = url;
    parser = new UrlParser(url);
  }

  public static Url set(Url url, String property, String value) {
    try {
      new UrlSetters(url).assign(property, value, UrlParser.withoutLineBreaks(value));
    } catch (InvalidUrlException _) {
      // What was assigned before the fault stays: a host, say, without its port.
    }
    return url;
  }

  private void assign(String property, String value, String text) {
    switch (property) {
      case "protocol" -> protocol(text + ":");
      case "username" -> url.username = credential(value);
      case "password" -> url.password = credential(value);
      case "host" -> host(text, true);
      case "hostname" -> host(text, false);
      case "port" -> port(value.isEmpty(), text);
      case "pathname" -> pathname(text);
      case "search" -> url.setQuery(value.isEmpty() ? null : text.replaceFirst("^\\?", ""));
      case "hash" -> url.setFragment(value.isEmpty() ? null : text.replaceFirst("^#", ""));
      default -> throw new IllegalArgumentException("A URL has no property " + property);
    }
  }

  private void protocol(String text) {
    Matcher name = UrlParser.SCHEME.matcher(text);
    check(name.lookingAt());
    String scheme = name.group(1).toLowerCase(Locale.ROOT);
    check(Url.isSpecial(scheme) == url.isSpecial());
    check(!scheme.equals("file") || (!url.hasCredentials() && url.port == Url.NO_PORT));
    check(!url.isFile() || !"".equals(url.host));
    url.scheme = scheme;
    // Node takes 0 for the default port of a scheme that has none.
    url.setPort(url.port == 0 && !url.isSpecial() ? Url.NO_PORT : url.port);
  }

  private String credential(String value) {
    checkHasServer();
    return PercentEncoding.USERINFO.encode(value);
  }

  private void host(String text, boolean takesPort) {
    check(url.opaquePath == null);
    String given = text.substring(0, parser.endOfSegment(text)).split("[?#]", 2)[0];
    int colon = url.isFile() ? -1 : UrlParser.portColon(given);
    check(colon < 0 || (colon > 0 && takesPort));
    check(!given.isEmpty() || (!url.hasCredentials() && url.port == Url.NO_PORT));
    check(!given.isEmpty() || url.host != null);
    parser.host(colon < 0 ? given : given.substring(0, colon));
    if (colon > 0) {
      port(false, given.substring(colon + 1));
    }
  }

  private void port(boolean removes, String text) {
    checkHasServer();
    if (removes) {
      url.port = Url.NO_PORT;
    } else {
      parser.port(text.split("\\D", 2)[0]);
    }
  }

  private void pathname(String text) {
    check(url.opaquePath == null);
    url.segments.clear();
    parser.pathAfterHost(text.isEmpty() && url.host == null ? "/" : text);
  }

  private void checkHasServer() {
    check(url.host != null && !url.host.isEmpty() && !url.isFile());
  }
}
