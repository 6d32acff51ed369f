package dev.gyre.loop.net;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.net.address.IpLiterals;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.NamedWork;
import java.net.IDN;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/** Look-ups through the system's resolver. They run on the pool, on at most half of its threads. */
public final class Dns {
  /** Invisible characters that the rules of 2003 keep, and today's drop. */
  private static final String FILLERS = "\u115f\u1160\u17b4\u17b5";

  private Dns() {}

  /**
   * The addresses of {@code host}, at least one. An IP literal is its own answer, and does not wait
   * for the pool. An unknown name is rejected with {@link ErrorCode#EAI_NONAME}.
   *
   * <p>The JDK writes international names in ASCII by rules from 2003, under which "faß.example" is
   * the other host "fass.example". A name that today's rules could map differently is rejected with
   * {@link ErrorCode#EINVAL}; give it in its "xn--" form.
   */
  public static Promise<List<InetAddress>> lookup(EventLoop loop, String host) {
    InetAddress literal = IpLiterals.parse(host);
    if (literal != null) {
      return Promise.resolve(loop, List.of(literal));
    }
    HandleHost services = LoopDoor.forHandles(loop);
    Network network = services.backend().network();
    return loop.queueWork(
        new NamedWork<>(
            WorkKind.LOOKUP,
            "getaddrinfo",
            host,
            () -> {
              try {
                return network.lookup(asciiName(host));
              } catch (SystemException error) {
                throw error.withPath(host);
              }
            }));
  }

  /** The name of {@code address}, or {@link ErrorCode#EAI_NONAME} if it has none. */
  public static Promise<String> reverseLookup(EventLoop loop, InetAddress address) {
    HandleHost services = LoopDoor.forHandles(loop);
    Network network = services.backend().network();
    return loop.queueWork(
        new NamedWork<>(
            WorkKind.LOOKUP,
            "getnameinfo",
            address.getHostAddress(),
            () -> network.reverseLookup(address)));
  }

  static InetSocketAddress requireResolved(InetSocketAddress address) {
    if (address.isUnresolved()) {
      throw new IllegalArgumentException(
          "Look the address " + address + " up first, with Dns.lookup");
    }
    return address;
  }

  /** libc would stop at a NUL, and the JDK takes an empty name for the loopback address. */
  static String asciiName(String host) {
    try {
      if (!host.isEmpty() && host.indexOf('\0') < 0) {
        return exactly(host);
      }
    } catch (IllegalArgumentException _) {
      // An empty or overlong label, or a character that is newer than the JDK's rules.
    }
    throw new SystemException(ErrorCode.EAI_NONAME, "getaddrinfo");
  }

  /** Old and new rules agree on a name in which the JDK changes no more than case and accents. */
  private static String exactly(String host) {
    String ascii = IDN.toASCII(host);
    if (ascii.equals(host)) {
      return host;
    }
    String plain = Normalizer.normalize(host.toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
    if (!IDN.toUnicode(ascii.toLowerCase(Locale.ROOT)).equals(IDN.toUnicode(plain))
        || host.chars().anyMatch(c -> FILLERS.indexOf(c) >= 0)) {
      throw new SystemException(ErrorCode.EINVAL, "getaddrinfo");
    }
    return ascii;
  }
}
