package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;

import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.Sharing;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.backend.StreamChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Opens sockets. */
final class LinuxNetwork implements Network {
  static final int SOCK_STREAM = 1;

  static final int SOCK_DGRAM = 2;
  private static final CFunction SOCKET = CFunction.returningInt("socket");
  static final CFunction LISTEN = CFunction.returningInt("listen");

  private final LinuxBackend backend;

  LinuxNetwork(LinuxBackend backend) {
    this.backend = backend;
  }

  @Override
  public ListenChannel listen(SocketAddress address, int backlog, Set<SocketSetting> switchedOn) {
    if (switchedOn.contains(SocketSetting.REUSE_PORT)
        && address instanceof InetSocketAddress fixed
        && fixed.getPort() != 0
        && LinuxShelf.isInherited()) {
      return LinuxShelf.listen(backend, fixed, () -> listenAfresh(address, backlog, switchedOn));
    }
    return listenAfresh(address, backlog, switchedOn);
  }

  private LinuxListener listenAfresh(
      SocketAddress address, int backlog, Set<SocketSetting> switchedOn) {
    return open(
        address,
        SOCK_STREAM,
        "listen",
        fd -> {
          if (address instanceof InetSocketAddress) {
            // Or a restarted server would wait for its old connections to leave TIME_WAIT.
            backend.settings.set(fd, SocketSetting.REUSE_ADDRESS, 1);
          }
          bind(fd, address, switchedOn, "listen");
          check(LISTEN.call(fd, backlog), "listen");
          return new LinuxListener(backend, fd, address);
        });
  }

  @Override
  public StreamChannel connect(SocketAddress remote, @Nullable InetSocketAddress local) {
    return open(
        remote,
        SOCK_STREAM,
        "connect",
        fd -> {
          if (local != null) {
            check(backend.addresses.bind(fd, local), "bind");
          }
          long result = backend.addresses.connect(fd, remote);
          check(result == Errno.EINPROGRESS ? 0 : result, "connect");
          return remote instanceof InetSocketAddress
              ? backend.tcpConnection(fd)
              : new LinuxStream(backend, fd);
        });
  }

  @Override
  public DatagramChannel bind(InetSocketAddress address, Set<SocketSetting> switchedOn) {
    return open(
        address,
        SOCK_DGRAM,
        "bind",
        fd -> {
          bind(fd, address, switchedOn, "bind");
          return new LinuxDatagram(backend, fd);
        });
  }

  @Override
  public List<InetAddress> lookup(String host) {
    return LinuxNames.lookup(host);
  }

  @Override
  public String reverseLookup(InetAddress address) {
    return LinuxNames.reverseLookup(address);
  }

  @Override
  public String serviceName(int port) {
    return LinuxNames.serviceName(port);
  }

  @Override
  public Sharing sharing() {
    return new LinuxSharing(backend);
  }

  private void bind(int fd, SocketAddress address, Set<SocketSetting> switchedOn, String syscall) {
    if (SocketAddresses.familyOf(address) == SocketAddresses.AF_INET6) {
      // Whatever net.ipv6.bindv6only says.
      backend.settings.set(fd, SocketSetting.IPV6_ONLY, 0);
    }
    switchedOn.forEach(setting -> backend.settings.set(fd, setting, 1));
    check(backend.addresses.bind(fd, address), syscall);
  }

  private static <C> C open(SocketAddress address, int type, String syscall, IntFunction<C> setUp) {
    int flags = LinuxBackend.CLOEXEC | LinuxBackend.NONBLOCK;
    int fd = (int) check(SOCKET.call(SocketAddresses.familyOf(address), type | flags, 0), syscall);
    try {
      return setUp.apply(fd);
    } catch (RuntimeException failure) {
      Descriptor.close(fd);
      throw failure;
    }
  }
}
