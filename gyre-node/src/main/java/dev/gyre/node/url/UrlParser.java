package dev.gyre.node.url;

import static dev.gyre.node.url.InvalidUrlException.check;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills a URL in from text. It cuts the text into its parts, with the standard's results. */
final class UrlParser {
  static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):");

  private static final Pattern DRIVE = Pattern.compile("[A-Za-z][:|]");

  /** Node keeps any first name that starts like a drive, where the standard keeps only a drive. */
  private static final Pattern DRIVE_START = Pattern.compile("[A-Za-z]:");

  private static final Pattern PORT = Pattern.compile("0*(\\d{1,5})");

  private final Url url;

  UrlParser(Url url) {
    this.url = url;
  }

  static String withoutLineBreaks(String text) {
    return text.replace("\t", "").replace("\n", "").replace("\r", "");
  }

  Url parse(String text, @Nullable Url base) {
    String[] aroundHash = withoutLineBreaks(text.trim()).split("#", 2);
    String[] aroundQuery = aroundHash[0].split("\\?", 2);
    String rest = aroundQuery[0];
    Matcher scheme = SCHEME.matcher(rest);
    if (scheme.lookingAt()) {
      url.scheme = scheme.group(1).toLowerCase(Locale.ROOT);
      rest = rest.substring(scheme.end());
      // "http:page" is relative to an http base.
      boolean isRelative = base != null && url.isSpecial() && base.scheme.equals(url.scheme);
      afterScheme(rest, isRelative ? base : null);
    } else if (base == null || base.opaquePath != null) {
      check(base != null && aroundHash.length == 2);
      fromOpaque(rest, base);
    } else {
      url.scheme = base.scheme;
      afterScheme(rest, base);
    }
    if (aroundQuery.length == 2) {
      url.setQuery(aroundQuery[1]);
    }
    url.setFragment(aroundHash.length == 2 ? aroundHash[1] : null);
    return url;
  }

  /** Adds the segments of {@code path}, which has no slash before its first. */
  void appendPath(String path) {
    String[] names = (url.isSpecial() ? path.replace('\\', '/') : path).split("/", -1);
    for (int i = 0; i < names.length; i++) {
      String dots = names[i].replace("%2e", ".").replace("%2E", ".");
      if (dots.equals("..")) {
        shortenPath();
      }
      if (!dots.equals(".") && !dots.equals("..")) {
        boolean isDrive = url.isFile() && url.segments.isEmpty() && isDrive(names[i]);
        url.segments.add(
            PercentEncoding.PATH.encode(isDrive ? names[i].charAt(0) + ":" : names[i]));
      } else if (i == names.length - 1) {
        url.segments.add("");
      }
    }
  }

  /** Takes what follows the host: nothing, or a slash and segments. */
  void pathAfterHost(String path) {
    if (!path.isEmpty() || url.isSpecial()) {
      appendPath(isSlash(path, 0) ? path.substring(1) : path);
    }
  }

  void host(String text) {
    check(!text.isEmpty() || !url.isSpecial() || url.isFile());
    String host = text.isEmpty() ? "" : Hosts.parse(text, url.isSpecial());
    url.host = url.isFile() && host.equals("localhost") ? "" : host;
  }

  void port(String digits) {
    Matcher number = PORT.matcher(digits);
    check(number.matches() && Integer.parseInt(number.group(1)) <= 0xFFFF);
    url.setPort(Integer.parseInt(number.group(1)));
  }

  /** The colon before the port, or -1. Those in an IPv6 address do not count. */
  static int portColon(String hostAndPort) {
    return hostAndPort.indexOf(':', hostAndPort.startsWith("[") ? hostAndPort.indexOf(']') + 1 : 0);
  }

  int endOfSegment(String text) {
    int end = 0;
    while (end < text.length() && !isSlash(text, end)) {
      end++;
    }
    return end;
  }

  private void afterScheme(String rest, @Nullable Url base) {
    boolean hasAuthority = isSlash(rest, 0) && isSlash(rest, 1);
    if (url.isFile()) {
      file(rest, base, hasAuthority);
    } else if (url.isSpecial() && (base == null || hasAuthority)) {
      int slashes = 0;
      while (isSlash(rest, slashes)) {
        slashes++;
      }
      authority(rest.substring(slashes));
    } else if (hasAuthority) {
      authority(rest.substring(2));
    } else if (base != null) {
      relative(rest, base);
    } else if (isSlash(rest, 0)) {
      pathAfterHost(rest);
    } else {
      // A space at the end would be lost if the query or fragment after it were removed.
      url.opaquePath = PercentEncoding.CONTROLS.encode(rest).replaceFirst(" \\z", "%20");
    }
  }

  private void authority(String text) {
    int end = endOfSegment(text);
    int at = text.lastIndexOf('@', end - 1);
    if (at >= 0) {
      String[] credentials = text.substring(0, at).split(":", 2);
      url.username = PercentEncoding.USERINFO.encode(credentials[0]);
      url.password = credentials.length == 2 ? PercentEncoding.USERINFO.encode(credentials[1]) : "";
    }
    String hostAndPort = text.substring(at + 1, end);
    int colon = portColon(hostAndPort);
    check(colon != 0 && (at < 0 || !hostAndPort.isEmpty()));
    host(colon < 0 ? hostAndPort : hostAndPort.substring(0, colon));
    if (colon >= 0 && colon < hostAndPort.length() - 1) {
      port(hostAndPort.substring(colon + 1));
    }
    pathAfterHost(text.substring(end));
  }

  private void relative(String rest, Url base) {
    url.username = base.username;
    url.password = base.password;
    url.host = base.host;
    url.port = base.port;
    if (isSlash(rest, 0)) {
      boolean keepsDrive =
          url.isFile() && !startsWithDrive(rest.substring(1)) && hasDrive(base.segments);
      url.segments.addAll(base.segments.subList(0, keepsDrive ? 1 : 0));
      pathAfterHost(rest);
    } else if (rest.isEmpty()) {
      url.segments.addAll(base.segments);
      url.query = base.query;
    } else {
      url.segments.addAll(url.isFile() && startsWithDrive(rest) ? List.of() : base.segments);
      shortenPath();
      appendPath(rest);
    }
  }

  private void file(String rest, @Nullable Url base, boolean hasAuthority) {
    url.host = "";
    if (hasAuthority) {
      String text = rest.substring(2);
      int end = startsWithDrive(text) ? 0 : endOfSegment(text);
      host(text.substring(0, end));
      pathAfterHost(text.substring(end));
    } else if (base != null) {
      relative(rest, base);
    } else {
      pathAfterHost(rest);
    }
  }

  /** The standard allows only a fragment here. Node resolves any reference that ends in one. */
  private void fromOpaque(String rest, @Nullable Url base) {
    if (base == null || base.opaquePath == null) {
      return;
    }
    List<String> names = List.of(base.opaquePath.split("/", -1));
    Url folders = new Url();
    folders.segments.addAll(names.subList(1, names.size()));
    folders.query = base.query;
    url.scheme = base.scheme;
    afterScheme(rest, folders);
    if (!isSlash(rest, 0)) {
      url.opaquePath = names.getFirst() + url.path();
      url.segments.clear();
    }
  }

  private void shortenPath() {
    boolean isOnlyDrive = url.isFile() && url.segments.size() == 1 && hasDrive(url.segments);
    if (!url.segments.isEmpty() && !isOnlyDrive) {
      url.segments.removeLast();
    }
  }

  private boolean startsWithDrive(String text) {
    return isDrive(text.substring(0, endOfSegment(text)));
  }

  private boolean isSlash(String text, int at) {
    return at < text.length()
        && (text.charAt(at) == '/' || (text.charAt(at) == '\\' && url.isSpecial()));
  }

  private static boolean hasDrive(List<String> segments) {
    return !segments.isEmpty() && DRIVE_START.matcher(segments.getFirst()).lookingAt();
  }

  private static boolean isDrive(String name) {
    return DRIVE.matcher(name).matches();
  }
}
