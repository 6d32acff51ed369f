package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.DatagramChannel;
import dev.gyre.loop.backend.SocketSetting;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A UDP socket. */
final class LinuxDatagram extends LinuxSocket implements DatagramChannel {
  private static final CFunction RECVFROM = CFunction.returningLong("recvfrom");
  private static final CFunction SENDTO = CFunction.returningLong("sendto");

  LinuxDatagram(LinuxBackend backend, int fd) {
    super(backend, fd);
  }

  @Override
  public boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target) {
    NativeBuffer staging = backend.writeBuffer;
    if (data.remaining() > staging.capacity()) {
      throw new SystemException(ErrorCode.EMSGSIZE, "send");
    }
    staging.bytes().put(0, data, data.position(), data.remaining());
    long name = target == null ? 0 : backend.addresses.address();
    int nameLength = target == null ? 0 : backend.addresses.encode(target, "send");
    long sent =
        SENDTO.call(fd, staging.address(), data.remaining(), MSG_NOSIGNAL, name, nameLength);
    return sent != Errno.EAGAIN && check(sent, "send") >= 0;
  }

  @Override
  public void connect(@Nullable InetSocketAddress peer) {
    SocketAddresses addresses = backend.addresses;
    if (peer != null) {
      check(addresses.connect(fd, peer), "connect");
      return;
    }
    // Disconnecting gives up a port that the kernel chose, so the socket takes it again.
    InetSocketAddress before = (InetSocketAddress) localAddress();
    check(addresses.disconnect(fd), "connect");
    if (((InetSocketAddress) localAddress()).getPort() == 0) {
      check(addresses.bind(fd, withPort(localAddress(), before.getPort())), "bind");
    }
  }

  @Override
  public void setMembership(
      InetAddress group,
      @Nullable InetAddress source,
      @Nullable NetworkInterface via,
      boolean member) {
    int index = via == null ? 0 : via.getIndex();
    if (source == null) {
      backend.settings.setMembership(fd, group, index, member);
    } else {
      backend.settings.setSourceMembership(fd, group, source, index, member);
    }
  }

  @Override
  public void setMulticastInterface(@Nullable NetworkInterface via) {
    backend.settings.setMulticastInterface(fd, via == null ? 0 : via.getIndex());
  }

  @Override
  public int get(SocketSetting buffer) {
    return backend.settings.get(fd, buffer);
  }

  @Override
  protected boolean attempt(ChannelOperation operation) {
    if (operation instanceof ChannelOperation.Send send) {
      return trySend(send.data, send.target);
    }
    NativeBuffer buffer = backend.readBuffer;
    SocketAddresses sender = backend.addresses;
    long count =
        RECVFROM.call(fd, buffer.address(), buffer.capacity(), 0, sender.address(), sender.room());
    if (count == Errno.EAGAIN) {
      return false;
    }
    ChannelOperation.Receive receive = (ChannelOperation.Receive) operation;
    receive.data = backend.received((int) check(count, "recvmsg"));
    receive.sender = (InetSocketAddress) sender.decode();
    return true;
  }

  private static InetSocketAddress withPort(SocketAddress address, int port) {
    return new InetSocketAddress(((InetSocketAddress) address).getAddress(), port);
  }
}
