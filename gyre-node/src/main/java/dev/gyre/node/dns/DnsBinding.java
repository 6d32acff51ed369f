package dev.gyre.node.dns;

import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.WorkKind;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.net.Dns;
import dev.gyre.loop.net.address.IpLiterals;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.loop.spi.NamedWork;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.DomainNames;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.host.Host;
import dev.gyre.node.net.Addresses;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;

/** Name look-up, and telling IP literals from names. */
public final class DnsBinding {
  private static final Pattern ZONE = Pattern.compile("%[0-9a-zA-Z.:-]+");

  /** The JDK lets a group have any number of leading zeros. */
  private static final Pattern LONG_GROUP = Pattern.compile("\\p{XDigit}{5}");

  private DnsBinding() {}

  public static void install(Exports exports, Host host) {
    exports.function("ipVersion", a -> ipVersion(a.string(0)));
    exports.procedure(
        "lookup",
        a -> {
          host.permissions.checkNetwork(a.string(0));
          host.reply(
              Dns.lookup(host.loop, DomainNames.forLookUp(a.string(0)).orElse("")),
              a.value(1),
              addresses -> addresses.stream().map(IpLiterals::format).toList());
        });
    exports.procedure("lookupService", a -> lookupService(host, a));
  }

  /** (ip, port, callback), which gets [hostname, service]. */
  private static void lookupService(Host host, Arguments a) {
    host.permissions.checkNetwork(a.string(0));
    InetAddress ip = Addresses.ip(a.string(0), "getnameinfo");
    int port = a.int32(1);
    HandleHost services = LoopDoor.forHandles(host.loop);
    Network network = services.backend().network();
    host.reply(
        host.loop.queueWork(
            new NamedWork<>(
                WorkKind.LOOKUP,
                "getnameinfo",
                a.string(0),
                () -> List.of(network.reverseLookup(ip), network.serviceName(port)))),
        a.value(2),
        names -> names);
  }

  /** By the text: the JDK turns an IPv4-mapped address into IPv4, and knows only local zones. */
  private static int ipVersion(String text) {
    int zone = text.indexOf('%');
    boolean zoned =
        text.indexOf(':') >= 0 && zone > 0 && ZONE.matcher(text.substring(zone)).matches();
    String address = zoned ? text.substring(0, zone) : text;
    if (IpLiterals.parse(address) == null || LONG_GROUP.matcher(address).find()) {
      return 0;
    }
    return text.indexOf(':') >= 0 ? 6 : 4;
  }
}
