package dev.gyre.loop.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens sockets, for resolved Internet addresses or Unix paths, and looks names up. */
public interface Network {
  /** Binds and listens, with the given settings switched on first. */
  ListenChannel listen(SocketAddress address, int backlog, Set<SocketSetting> switchedOn);

  /** Begins to connect. A {@link ChannelOperation.Connect} waits for the outcome. */
  StreamChannel connect(SocketAddress remote, @Nullable InetSocketAddress local);

  /** Binds a UDP socket, with the given settings switched on first. */
  DatagramChannel bind(InetSocketAddress address, Set<SocketSetting> switchedOn);

  /** The addresses of {@code host}, at least one, in the system's order. Blocks; for the pool. */
  List<InetAddress> lookup(String host);

  /** The name of {@code address}. Blocks; for the pool. */
  String reverseLookup(InetAddress address);

  /** The name of the TCP service on {@code port}, or else its number. Blocks; for the pool. */
  default String serviceName(int port) {
    return Integer.toString(port);
  }

  /** Throws ENOTSUP on a back end that has no descriptors. */
  default Sharing sharing() {
    throw new SystemException(ErrorCode.ENOTSUP, "open");
  }
}
