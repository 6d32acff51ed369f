package dev.gyre.loop.backend.nio;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.ListenChannel;
import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.SocketSetting;
import dev.gyre.loop.backend.StreamChannel;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens sockets and looks names up with the JDK. */
final class NioNetwork implements Network {
  private final NioBackend backend;

  NioNetwork(NioBackend backend) {
    this.backend = backend;
  }

  @Override
  public ListenChannel listen(SocketAddress address, int backlog, Set<SocketSetting> switchedOn) {
    var socket = NioErrors.call("listen", () -> ServerSocketChannel.open(familyOf(address)));
    return setUp(
        socket,
        "listen",
        () -> {
          switchedOn.forEach(setting -> NioSettings.set(socket, setting, 1));
          return new NioListener(backend, socket.bind(address, backlog), address);
        });
  }

  @Override
  public StreamChannel connect(SocketAddress remote, @Nullable InetSocketAddress local) {
    var socket = NioErrors.call("connect", () -> SocketChannel.open(familyOf(remote)));
    return setUp(
        socket,
        "connect",
        () -> {
          if (local != null) {
            NioErrors.call("bind", () -> socket.bind(local));
          }
          socket.connect(remote);
          return new NioStream(backend, socket);
        });
  }

  @Override
  public DatagramChannel bind(InetSocketAddress address, Set<SocketSetting> switchedOn) {
    var socket =
        NioErrors.call("bind", () -> java.nio.channels.DatagramChannel.open(familyOf(address)));
    return setUp(
        socket,
        "bind",
        () -> {
          switchedOn.forEach(setting -> NioSettings.set(socket, setting, 1));
          return new NioDatagram(backend, socket.bind(address));
        });
  }

  @Override
  public List<InetAddress> lookup(String host) {
    InetAddress[] found = NioErrors.call("getaddrinfo", () -> InetAddress.getAllByName(host));
    return List.of(found).stream().distinct().toList();
  }

  /** The JDK has no call for it, so this reads the file that libc does. */
  @Override
  public String serviceName(int port) {
    try (Stream<String> lines = Files.lines(Path.of("/etc/services"), ISO_8859_1)) {
      return lines
          .map(line -> line.split("#", 2)[0].strip().split("\\s+", -1))
          .filter(words -> words.length > 1 && words[1].equals(port + "/tcp"))
          .map(words -> words[0])
          .findFirst()
          .orElse(Integer.toString(port));
    } catch (IOException _) {
      return Integer.toString(port);
    }
  }

  @Override
  public String reverseLookup(InetAddress address) {
    // From its bytes, so that a name which the address already carries is not just given back.
    InetAddress bare =
        NioErrors.call("getnameinfo", () -> InetAddress.getByAddress(address.getAddress()));
    String name = bare.getCanonicalHostName();
    if (name.equals(bare.getHostAddress())) {
      throw new SystemException(ErrorCode.EAI_NONAME, "getnameinfo");
    }
    return name;
  }

  /** Makes the socket non-blocking and runs {@code steps}; if either fails, closes it. */
  static <C> C setUp(SelectableChannel socket, String syscall, NioErrors.Call<C> steps) {
    try {
      NioErrors.call(syscall, () -> socket.configureBlocking(false));
      return NioErrors.call(syscall, steps);
    } catch (RuntimeException failure) {
      NioErrors.run("close", socket::close);
      throw failure;
    }
  }

  private static ProtocolFamily familyOf(SocketAddress address) {
    if (address instanceof InetSocketAddress inet) {
      return inet.getAddress() instanceof Inet6Address
          ? StandardProtocolFamily.INET6
          : StandardProtocolFamily.INET;
    }
    return StandardProtocolFamily.UNIX;
  }
}
