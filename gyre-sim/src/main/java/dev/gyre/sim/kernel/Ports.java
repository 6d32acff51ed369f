package dev.gyre.sim.kernel;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which sockets of one protocol are bound where, on one machine. */
final class Ports<S> {
  // Linux's ip_local_port_range.
  private static final int FIRST_EPHEMERAL = 32_768;
  private static final int EPHEMERAL_COUNT = 28_232;

  private final Map<Integer, List<Binding<S>>> bindings = new HashMap<>();
  private int nextEphemeral;

  private record Binding<S>(S socket, InetAddress address, boolean ipv6Only, boolean shared) {
    boolean covers(InetAddress other) {
      if (!address.isAnyLocalAddress()) {
        return address.equals(other);
      }
      return address instanceof Inet6Address
          ? other instanceof Inet6Address || !ipv6Only
          : other instanceof Inet4Address;
    }

    boolean excludes(Binding<S> other) {
      return (covers(other.address) || other.covers(address)) && !(shared && other.shared);
    }
  }

  /** Returns the address with its port, which is chosen if it was 0. */
  InetSocketAddress bind(
      S socket, InetSocketAddress address, boolean ipv6Only, boolean shared, String syscall) {
    int port = address.getPort() == 0 ? freePort(syscall) : address.getPort();
    Binding<S> binding = new Binding<>(socket, address.getAddress(), ipv6Only, shared);
    List<Binding<S>> onPort = bindings.computeIfAbsent(port, _ -> new ArrayList<>());
    if (onPort.stream().anyMatch(binding::excludes)) {
      throw new SystemException(ErrorCode.EADDRINUSE, syscall);
    }
    onPort.add(binding);
    return new InetSocketAddress(address.getAddress(), port);
  }

  void unbind(S socket, int port) {
    bindings.computeIfPresent(
        port,
        (_, onPort) -> {
          onPort.removeIf(binding -> binding.socket.equals(socket));
          return onPort.isEmpty() ? null : onPort;
        });
  }

  /** The sockets that take what is sent to {@code target}, oldest first. */
  List<S> at(InetSocketAddress target) {
    List<S> found = new ArrayList<>();
    for (Binding<S> binding : bindings.getOrDefault(target.getPort(), List.of())) {
      if (binding.covers(target.getAddress())) {
        found.add(binding.socket);
      }
    }
    return found;
  }

  /** In turn, not by seed: a program that prints its port should not differ by that alone. */
  private int freePort(String syscall) {
    for (int tried = 0; tried < EPHEMERAL_COUNT; tried++) {
      int port = FIRST_EPHEMERAL + nextEphemeral;
      nextEphemeral = (nextEphemeral + 1) % EPHEMERAL_COUNT;
      if (!bindings.containsKey(port)) {
        return port;
      }
    }
    throw new SystemException(ErrorCode.EADDRNOTAVAIL, syscall);
  }
}
