package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;

import dev.gyre.loop.backend.SocketSetting;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** getsockopt and setsockopt. The numbers are the same on x86-64 and aarch64. */
final class SocketSettings {
  private static final CFunction SETSOCKOPT = CFunction.returningInt("setsockopt");
  private static final CFunction GETSOCKOPT = CFunction.returningInt("getsockopt");

  private static final int IP = 0;
  private static final int SOCKET = 1;
  private static final int TCP = 6;
  private static final int IPV6 = 41;

  private record Option(int level, int name) {}

  private static final Option SO_TYPE = new Option(SOCKET, 3);
  private static final Option SO_ACCEPTCONN = new Option(SOCKET, 30);
  private static final Option SO_ERROR = new Option(SOCKET, 4);
  private static final Option SO_DOMAIN = new Option(SOCKET, 39);
  private static final Option SO_REUSEADDR = new Option(SOCKET, 2);
  private static final Option SO_BROADCAST = new Option(SOCKET, 6);
  private static final Option SO_SNDBUF = new Option(SOCKET, 7);
  private static final Option SO_RCVBUF = new Option(SOCKET, 8);
  private static final Option SO_KEEPALIVE = new Option(SOCKET, 9);
  private static final Option SO_LINGER = new Option(SOCKET, 13);
  private static final Option SO_REUSEPORT = new Option(SOCKET, 15);
  private static final Option TCP_NODELAY = new Option(TCP, 1);
  private static final Option TCP_KEEPIDLE = new Option(TCP, 4);
  private static final Option IP_TOS = new Option(IP, 1);
  private static final Option IP_TTL = new Option(IP, 2);
  private static final Option IP_MULTICAST_TTL = new Option(IP, 33);
  private static final Option IP_MULTICAST_LOOP = new Option(IP, 34);
  private static final Option IP_MULTICAST_IF = new Option(IP, 32);
  private static final Option IP_ADD_MEMBERSHIP = new Option(IP, 35);
  private static final Option IP_DROP_MEMBERSHIP = new Option(IP, 36);
  private static final Option IPV6_V6ONLY = new Option(IPV6, 26);
  private static final Option IPV6_TCLASS = new Option(IPV6, 67);
  private static final Option IPV6_UNICAST_HOPS = new Option(IPV6, 16);
  private static final Option IPV6_MULTICAST_HOPS = new Option(IPV6, 18);
  private static final Option IPV6_MULTICAST_LOOP = new Option(IPV6, 19);
  private static final Option IPV6_MULTICAST_IF = new Option(IPV6, 17);
  private static final Option IPV6_ADD_MEMBERSHIP = new Option(IPV6, 20);
  private static final Option IPV6_DROP_MEMBERSHIP = new Option(IPV6, 21);

  private static final int IP_MREQN_SIZE = 12;
  private static final int IPV6_MREQ_SIZE = 20;
  private static final int LINGER_SIZE = 8;

  // struct group_source_req, which serves both families: an index, then two sockaddr_storage.
  private static final int MCAST_JOIN_SOURCE_GROUP = 46;
  private static final int MCAST_LEAVE_SOURCE_GROUP = 47;
  private static final int REQUEST_GROUP = 8;
  private static final int REQUEST_SOURCE = 136;
  private static final int REQUEST_SIZE = 264;

  private final NativeBuffer value = NativeBuffer.allocate(REQUEST_SIZE);

  void set(int fd, SocketSetting setting, int number) {
    Option option = optionFor(fd, setting);
    // For struct linger the second int, the time to linger, is 0.
    value.bytes().putInt(0, number).putInt(Integer.BYTES, 0);
    write(fd, option, setting == SocketSetting.RESET_ON_CLOSE ? LINGER_SIZE : Integer.BYTES);
  }

  int get(int fd, SocketSetting setting) {
    return read(fd, optionFor(fd, setting));
  }

  int typeOf(int fd) {
    return read(fd, SO_TYPE);
  }

  boolean isListening(int fd) {
    return read(fd, SO_ACCEPTCONN) != 0;
  }

  /** The pending errno, or 0. Reading clears it. */
  int takeError(int fd) {
    return read(fd, SO_ERROR);
  }

  void setMembership(int fd, InetAddress group, int interfaceIndex, boolean member) {
    value.bytes().put(0, group.getAddress());
    if (group instanceof Inet6Address) {
      value.bytes().putInt(16, interfaceIndex);
      write(fd, member ? IPV6_ADD_MEMBERSHIP : IPV6_DROP_MEMBERSHIP, IPV6_MREQ_SIZE);
    } else {
      value.bytes().putInt(4, 0).putInt(8, interfaceIndex);
      write(fd, member ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP, IP_MREQN_SIZE);
    }
  }

  void setSourceMembership(
      int fd, InetAddress group, InetAddress source, int interfaceIndex, boolean member) {
    value.bytes().put(0, new byte[REQUEST_SIZE]).putInt(0, interfaceIndex);
    SocketAddresses.encode(new InetSocketAddress(group, 0), structAt(REQUEST_GROUP));
    SocketAddresses.encode(new InetSocketAddress(source, 0), structAt(REQUEST_SOURCE));
    int name = member ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP;
    write(fd, new Option(group instanceof Inet6Address ? IPV6 : IP, name), REQUEST_SIZE);
  }

  private ByteBuffer structAt(int offset) {
    return value.bytes().slice(offset, REQUEST_SIZE - offset).order(ByteOrder.nativeOrder());
  }

  void setMulticastInterface(int fd, int interfaceIndex) {
    if (isIpv6(fd)) {
      value.bytes().putInt(0, interfaceIndex);
      write(fd, IPV6_MULTICAST_IF, Integer.BYTES);
    } else {
      value.bytes().putLong(0, 0).putInt(8, interfaceIndex);
      write(fd, IP_MULTICAST_IF, IP_MREQN_SIZE);
    }
  }

  private Option optionFor(int fd, SocketSetting setting) {
    return switch (setting) {
      case NO_DELAY -> TCP_NODELAY;
      case KEEP_ALIVE_IDLE_SECONDS -> TCP_KEEPIDLE;
      case REUSE_ADDRESS -> SO_REUSEADDR;
      case BROADCAST -> SO_BROADCAST;
      case SEND_BUFFER -> SO_SNDBUF;
      case RECEIVE_BUFFER -> SO_RCVBUF;
      case KEEP_ALIVE -> SO_KEEPALIVE;
      case RESET_ON_CLOSE -> SO_LINGER;
      case REUSE_PORT -> SO_REUSEPORT;
      case IPV6_ONLY -> IPV6_V6ONLY;
      case TYPE_OF_SERVICE -> isIpv6(fd) ? IPV6_TCLASS : IP_TOS;
      case TIME_TO_LIVE -> isIpv6(fd) ? IPV6_UNICAST_HOPS : IP_TTL;
      case MULTICAST_TIME_TO_LIVE -> isIpv6(fd) ? IPV6_MULTICAST_HOPS : IP_MULTICAST_TTL;
      case MULTICAST_LOOPBACK -> isIpv6(fd) ? IPV6_MULTICAST_LOOP : IP_MULTICAST_LOOP;
    };
  }

  private boolean isIpv6(int fd) {
    return read(fd, SO_DOMAIN) == SocketAddresses.AF_INET6;
  }

  private void write(int fd, Option option, int size) {
    check(SETSOCKOPT.call(fd, option.level, option.name, value.address(), size, 0), "setsockopt");
  }

  private int read(int fd, Option option) {
    value.bytes().putInt(Integer.BYTES, Integer.BYTES);
    long size = value.address() + Integer.BYTES;
    check(GETSOCKOPT.call(fd, option.level, option.name, value.address(), size, 0), "getsockopt");
    return value.bytes().getInt(0);
  }
}
