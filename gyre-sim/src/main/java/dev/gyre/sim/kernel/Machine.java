package dev.gyre.sim.kernel;

import dev.gyre.loop.ErrorCode;
import dev.gyre.sim.choice.Span;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One host's network stack: its addresses, and who has which port. */
public final class Machine {
  static final InetAddress LOOPBACK_4 = InetAddress.ofLiteral("127.0.0.1");
  static final InetAddress LOOPBACK_6 = InetAddress.ofLiteral("::1");

  final String name;
  final Ports<Endpoint> tcp = new Ports<>();
  final Ports<UdpEndpoint> udp = new Ports<>();
  final Map<Path, Listener> unix = new HashMap<>();
  final Set<TcpEndpoint> connections = new LinkedHashSet<>();

  public final Conditions loopback = new Conditions(Span.roughly(500, 50_000));

  /** The ports of the servers that this machine's own clients cannot reach. */
  final Set<Integer> cutPorts = new HashSet<>();

  private final InetAddress address;

  Machine(String name, InetAddress address) {
    this.name = name;
    this.address = address;
  }

  public InetAddress address() {
    return address;
  }

  boolean owns(InetAddress candidate) {
    return candidate.isLoopbackAddress()
        || candidate.isAnyLocalAddress()
        || candidate.equals(address);
  }

  /** Linux takes the wildcard, as a destination, for the loopback address. */
  static InetSocketAddress asDestination(InetSocketAddress target) {
    return target.getAddress().isAnyLocalAddress()
        ? new InetSocketAddress(loopbackLike(target.getAddress()), target.getPort())
        : target;
  }

  /** The address that packets to {@code target} come from, for a socket bound to {@code bound}. */
  InetSocketAddress source(InetSocketAddress bound, InetAddress target) {
    if (!bound.getAddress().isAnyLocalAddress()) {
      return bound;
    }
    return new InetSocketAddress(
        target.isLoopbackAddress() ? loopbackLike(target) : address, bound.getPort());
  }

  void resetConnectionsTo(Machine other, int port) {
    for (TcpEndpoint connection : List.copyOf(connections)) {
      if (connection.leadsTo(other, port)) {
        connection.broken(ErrorCode.ECONNRESET);
      }
    }
  }

  private static InetAddress loopbackLike(InetAddress address) {
    return address instanceof Inet6Address ? LOOPBACK_6 : LOOPBACK_4;
  }
}
