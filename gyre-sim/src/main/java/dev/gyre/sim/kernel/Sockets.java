package dev.gyre.sim.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.backend.StreamChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The network as one loop sees it, from its machine. */
public final class Sockets implements Network {
  private static final int MAX_UNIX_PATH_BYTES = 107;
  private static final SocketAddress UNNAMED = UnixDomainSocketAddress.of("");
  private static final InetSocketAddress ANYWHERE =
      new InetSocketAddress(InetAddress.ofLiteral("0.0.0.0"), 0);

  private final Fabric fabric;
  private final Machine machine;
  private final Poller poller;

  public Sockets(Fabric fabric, Machine machine, Poller poller) {
    this.fabric = fabric;
    this.machine = machine;
    this.poller = poller;
  }

  @Override
  public ListenChannel listen(SocketAddress address, int backlog, Set<SocketSetting> switchedOn) {
    if (address instanceof InetSocketAddress inet) {
      checkOwn(inet, "listen");
    } else {
      Path file = checkedFileOf(address, "listen");
      if (machine.unix.containsKey(file) || Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new SystemException(ErrorCode.EADDRINUSE, "listen");
      }
    }
    return new Listener(poller, machine, address, backlog, switchedOn);
  }

  @Override
  public StreamChannel connect(SocketAddress remote, @Nullable InetSocketAddress local) {
    if (!(remote instanceof InetSocketAddress inet)) {
      return connectLocally(remote);
    }
    InetSocketAddress wanted = local == null ? ANYWHERE : checkOwn(local, "bind");
    InetSocketAddress target = Machine.asDestination(inet);
    Machine far = fabric.route(machine, target.getAddress());
    if (far == null) {
      throw new SystemException(ErrorCode.ENETUNREACH, "connect");
    }
    if (far != machine && wanted.getAddress().isLoopbackAddress()) {
      throw new SystemException(ErrorCode.EINVAL, "connect");
    }
    InetSocketAddress source = machine.source(wanted, target.getAddress());
    return TcpEndpoint.connect(fabric, poller, machine, source, far, target);
  }

  @Override
  public DatagramChannel bind(InetSocketAddress address, Set<SocketSetting> switchedOn) {
    if (!address.getAddress().isMulticastAddress()) {
      checkOwn(address, "bind");
    }
    return new UdpEndpoint(fabric, poller, machine, address, switchedOn);
  }

  @Override
  public List<InetAddress> lookup(String host) {
    String name = host.toLowerCase(Locale.ROOT);
    if (name.equals("localhost")) {
      return List.of(Machine.LOOPBACK_4, Machine.LOOPBACK_6);
    }
    Machine found = fabric.named(name);
    if (found == null) {
      throw new SystemException(ErrorCode.EAI_NONAME, "getaddrinfo");
    }
    return List.of(found.address());
  }

  @Override
  public String reverseLookup(InetAddress address) {
    if (address.isLoopbackAddress()) {
      return "localhost";
    }
    Machine found = address.isAnyLocalAddress() ? null : fabric.route(machine, address);
    if (found == null) {
      throw new SystemException(ErrorCode.EAI_NONAME, "getnameinfo");
    }
    return found.name;
  }

  static Path fileOf(SocketAddress unix) {
    return ((UnixDomainSocketAddress) unix).getPath().toAbsolutePath().normalize();
  }

  private StreamChannel connectLocally(SocketAddress remote) {
    Path file = checkedFileOf(remote, "connect");
    Listener listener = machine.unix.get(file);
    if (listener == null) {
      ErrorCode code = Files.exists(file) ? ErrorCode.ECONNREFUSED : ErrorCode.ENOENT;
      throw new SystemException(code, "connect");
    }
    if (!listener.reserve()) {
      throw new SystemException(ErrorCode.EAGAIN, "connect");
    }
    UnixEndpoint client = new UnixEndpoint(poller, UNNAMED, remote);
    UnixEndpoint server = new UnixEndpoint(listener.poller, remote, UNNAMED);
    client.join(server);
    listener.offer(server);
    return client;
  }

  private static Path checkedFileOf(SocketAddress unix, String syscall) {
    String path = ((UnixDomainSocketAddress) unix).getPath().toString();
    if (path.getBytes(UTF_8).length > MAX_UNIX_PATH_BYTES) {
      throw new SystemException(ErrorCode.ENAMETOOLONG, syscall);
    }
    return fileOf(unix);
  }

  private InetSocketAddress checkOwn(InetSocketAddress address, String syscall) {
    if (!machine.owns(address.getAddress())) {
      throw new SystemException(ErrorCode.EADDRNOTAVAIL, syscall);
    }
    return address;
  }
}
