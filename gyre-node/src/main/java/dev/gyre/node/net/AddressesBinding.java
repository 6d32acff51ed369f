package dev.gyre.node.net;

import dev.gyre.loop.net.address.IpLiterals;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.Opaque;
import java.net.InetAddress;

/** What net.SocketAddress and net.BlockList compute. */
public final class AddressesBinding {
  private AddressesBinding() {}

  public static void install(Exports exports) {
    exports.function("canonical", a -> IpLiterals.format(ip(a, 0)));
    exports.function("ranges", _ -> new Opaque(new AddressRanges()));
    exports.function("addRange", a -> ranges(a).addRange(ip(a, 1), ip(a, 2)));
    exports.procedure("addSubnet", a -> ranges(a).addSubnet(ip(a, 1), a.int32(2)));
    exports.function("contains", a -> ranges(a).contains(ip(a, 1)));
  }

  /** Without its zone, which names no part of the address. */
  private static InetAddress ip(Arguments a, int index) {
    return Addresses.ip(a.string(index).split("%", 2)[0], "inet_pton");
  }

  private static AddressRanges ranges(Arguments a) {
    return a.opaque(0, AddressRanges.class);
  }
}
