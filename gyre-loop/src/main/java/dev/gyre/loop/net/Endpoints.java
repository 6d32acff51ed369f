package dev.gyre.loop.net;

import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.net.address.IpLiterals;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Socket addresses as the descriptions of handles show them. */
final class Endpoints {
  private Endpoints() {}

  static String text(@Nullable SocketAddress address) {
    if (!(address instanceof InetSocketAddress ip)) {
      return Objects.toString(address, "unbound");
    }
    String host = ip.isUnresolved() ? ip.getHostString() : IpLiterals.format(ip.getAddress());
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + ip.getPort();
  }

  /** A socket that is closed or reset may no longer know its address. */
  static String text(Handle socket, Supplier<SocketAddress> address) {
    try {
      return socket.isClosed() ? "closed" : text(address.get());
    } catch (SystemException gone) {
      return gone.code().name();
    }
  }
}
