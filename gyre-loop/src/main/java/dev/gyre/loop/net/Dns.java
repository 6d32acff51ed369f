package dev.gyre.loop.net;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.internal.IpLiterals;
import dev.gyre.loop.internal.Services;
import java.net.IDN;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** Look-ups through the system's resolver. They run on the pool, on at most half of its threads. */
public final class Dns {
  private Dns() {}

  /**
   * The addresses of {@code host}, at least one. An IP literal is its own answer, and does not wait
   * for the pool. An unknown name is rejected with {@link ErrorCode#EAI_NONAME}.
   */
  public static Promise<List<InetAddress>> lookup(EventLoop loop, String host) {
    InetAddress literal = IpLiterals.parse(host);
    if (literal != null) {
      return Promise.resolve(loop, List.of(literal));
    }
    Services services = Services.of(loop);
    Network network = services.backend().network();
    return services.onPool(
        WorkKind.LOOKUP,
        "getaddrinfo",
        host,
        () -> {
          try {
            return network.lookup(asciiName(host));
          } catch (SystemException error) {
            throw error.withPath(host);
          }
        });
  }

  /** The name of {@code address}, or {@link ErrorCode#EAI_NONAME} if it has none. */
  public static Promise<String> reverseLookup(EventLoop loop, InetAddress address) {
    Services services = Services.of(loop);
    Network network = services.backend().network();
    return services.onPool(
        WorkKind.LOOKUP,
        "getnameinfo",
        address.getHostAddress(),
        () -> network.reverseLookup(address));
  }

  static InetSocketAddress requireResolved(InetSocketAddress address) {
    if (address.isUnresolved()) {
      throw new IllegalArgumentException(
          "Look the address " + address + " up first, with Dns.lookup");
    }
    return address;
  }

  /** libc would stop at a NUL, and the JDK takes an empty name for the loopback address. */
  private static String asciiName(String host) {
    try {
      if (!host.isEmpty() && host.indexOf('\0') < 0) {
        return IDN.toASCII(host);
      }
    } catch (IllegalArgumentException _) {
      // An empty or overlong label, which no host has.
    }
    throw new SystemException(ErrorCode.EAI_NONAME, "getaddrinfo");
  }
}
