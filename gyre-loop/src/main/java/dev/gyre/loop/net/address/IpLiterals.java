package dev.gyre.loop.net.address;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** IP addresses as text, the way Node reads and writes them. */
public final class IpLiterals {
  /** The JDK also takes "1", "127.1" and leading zeros, which resolvers read differently. */
  private static final Pattern DOTTED_QUAD =
      Pattern.compile("((0|[1-9][0-9]{0,2})\\.){3}(0|[1-9][0-9]{0,2})");

  private static final Pattern ZERO_GROUPS = Pattern.compile("(^|:)0(:0)+(:|$)");

  private IpLiterals() {}

  /** The address, or null if {@code text} is not one. Never asks the resolver. */
  public static @Nullable InetAddress parse(String text) {
    boolean ipv6 = text.indexOf(':') >= 0 && !text.startsWith("[");
    try {
      // An IPv6 address may end in one of IPv4, in which the JDK would allow leading zeros.
      String tail = text.substring(text.lastIndexOf(':') + 1).split("%", -1)[0];
      boolean isQuad = DOTTED_QUAD.matcher(ipv6 ? tail : text).matches();
      return isQuad || (ipv6 && !tail.contains(".")) ? InetAddress.ofLiteral(text) : null;
    } catch (IllegalArgumentException _) {
      return null;
    }
  }

  /** RFC 5952's form, in which the longest run of zero groups becomes "::". */
  public static String format(InetAddress address) {
    String full = address.getHostAddress();
    if (!(address instanceof Inet6Address)) {
      return full;
    }
    Matcher runs = ZERO_GROUPS.matcher(full);
    runs.region(0, full.indexOf('%') < 0 ? full.length() : full.indexOf('%'));
    String shortest = full;
    long most = 0;
    while (runs.find()) {
      long zeros = runs.group().chars().filter(c -> c == '0').count();
      if (zeros > most) {
        most = zeros;
        shortest = full.substring(0, runs.start()) + "::" + full.substring(runs.end());
      }
    }
    return shortest;
  }
}
