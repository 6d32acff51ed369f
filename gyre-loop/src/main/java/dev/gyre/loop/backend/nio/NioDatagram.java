package dev.gyre.loop.backend.nio;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.SocketSetting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.MembershipKey;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A UDP socket. */
final class NioDatagram extends NioSocket<java.nio.channels.DatagramChannel>
    implements DatagramChannel {
  private record Membership(
      InetAddress group, @Nullable InetAddress source, NetworkInterface via) {}

  private final Map<Membership, MembershipKey> memberships = new HashMap<>();

  NioDatagram(NioBackend backend, java.nio.channels.DatagramChannel socket) {
    super(backend, socket);
  }

  @Override
  public boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target) {
    int sent =
        NioErrors.call(
            "send",
            () ->
                target == null
                    ? socket.write(data.duplicate())
                    : socket.send(data.duplicate(), target));
    // For an empty datagram the JDK cannot say whether it fitted.
    return sent > 0 || !data.hasRemaining();
  }

  @Override
  public void connect(@Nullable InetSocketAddress peer) {
    NioErrors.call("connect", socket::disconnect);
    if (peer != null) {
      NioErrors.call("connect", () -> socket.connect(peer));
    }
  }

  @Override
  public void setMembership(
      InetAddress group,
      @Nullable InetAddress source,
      @Nullable NetworkInterface via,
      boolean member) {
    Membership membership = new Membership(group, source, orDefault(via));
    if (member == memberships.containsKey(membership)) {
      throw new SystemException(
          member ? ErrorCode.EADDRINUSE : ErrorCode.EADDRNOTAVAIL, "setsockopt");
    }
    if (member) {
      memberships.put(membership, NioErrors.call("setsockopt", () -> join(membership)));
    } else {
      memberships.remove(membership).drop();
    }
  }

  @Override
  public void setMulticastInterface(@Nullable NetworkInterface via) {
    NioErrors.call(
        "setsockopt",
        () -> socket.setOption(StandardSocketOptions.IP_MULTICAST_IF, orDefault(via)));
  }

  @Override
  public int get(SocketSetting buffer) {
    var option =
        buffer == SocketSetting.SEND_BUFFER
            ? StandardSocketOptions.SO_SNDBUF
            : StandardSocketOptions.SO_RCVBUF;
    return NioErrors.call("getsockopt", () -> socket.getOption(option));
  }

  private MembershipKey join(Membership wanted) throws IOException {
    try {
      return wanted.source == null
          ? socket.join(wanted.group, wanted.via)
          : socket.join(wanted.group, wanted.via, wanted.source);
    } catch (IllegalArgumentException | IllegalStateException _) {
      throw new SystemException(ErrorCode.EINVAL, "setsockopt");
    }
  }

  /** The JDK cannot leave the choice to the system, so this takes the first that could serve. */
  private static NetworkInterface orDefault(@Nullable NetworkInterface via) {
    if (via != null) {
      return via;
    }
    return NioErrors.call(
        "setsockopt",
        () -> {
          for (NetworkInterface each : NetworkInterface.networkInterfaces().toList()) {
            if (each.isUp() && each.supportsMulticast() && !each.isLoopback()) {
              return each;
            }
          }
          throw new SystemException(ErrorCode.ENODEV, "setsockopt");
        });
  }

  @Override
  protected boolean attempt(ChannelOperation operation) {
    if (operation instanceof ChannelOperation.Send send) {
      return trySend(send.data, send.target);
    }
    ChannelOperation.Receive receive = (ChannelOperation.Receive) operation;
    receive.sender =
        (InetSocketAddress)
            NioErrors.call("recvmsg", () -> socket.receive(backend.readBuffer.clear()));
    receive.data = backend.received();
    return receive.sender != null;
  }

  @Override
  protected void closeDescriptor() {
    super.closeDescriptor();
    backend.releaseClosedChannels();
  }
}
