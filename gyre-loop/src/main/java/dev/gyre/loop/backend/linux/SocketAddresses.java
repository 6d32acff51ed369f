package dev.gyre.loop.backend.linux;

import static dev.gyre.loop.backend.linux.CFunction.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.backend.AbstractAddress;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;

/** One struct sockaddr_storage, with the calls that read or fill it. */
final class SocketAddresses {
  static final int AF_UNIX = 1;
  static final int AF_INET = 2;
  static final int AF_INET6 = 10;

  private static final CFunction BIND = CFunction.returningInt("bind");
  private static final CFunction CONNECT = CFunction.returningInt("connect");
  private static final CFunction GETSOCKNAME = CFunction.returningInt("getsockname");
  private static final CFunction GETPEERNAME = CFunction.returningInt("getpeername");

  private static final int STORAGE_SIZE = 128;
  private static final int PORT = 2;
  private static final int IN_ADDRESS = 4;
  private static final int IN_SIZE = 16;
  private static final int IN6_ADDRESS = 8;
  private static final int IN6_SCOPE = 24;
  private static final int IN6_SIZE = 28;
  private static final int UN_PATH = 2;
  private static final int UN_PATH_SIZE = 108;
  private static final byte[] ZEROS = new byte[STORAGE_SIZE];

  /** The struct, then its socklen_t. */
  private final NativeBuffer memory = NativeBuffer.allocate(STORAGE_SIZE + Integer.BYTES);

  static int familyOf(SocketAddress address) {
    if (address instanceof InetSocketAddress inet) {
      return inet.getAddress() instanceof Inet6Address ? AF_INET6 : AF_INET;
    }
    return AF_UNIX;
  }

  long address() {
    return memory.address();
  }

  /** Empties the struct for the kernel to fill, and returns the address of its length. */
  long room() {
    memory.bytes().put(0, ZEROS).putInt(STORAGE_SIZE, STORAGE_SIZE);
    return address() + STORAGE_SIZE;
  }

  long bind(int fd, SocketAddress local) {
    return BIND.call(fd, address(), encode(local, "bind"));
  }

  long connect(int fd, SocketAddress remote) {
    return CONNECT.call(fd, address(), encode(remote, "connect"));
  }

  /** Connects to AF_UNSPEC, which is all zeros. */
  long disconnect(int fd) {
    memory.bytes().put(0, ZEROS);
    return CONNECT.call(fd, address(), IN_SIZE);
  }

  SocketAddress localOf(int fd) {
    check(GETSOCKNAME.call(fd, address(), room()), "getsockname");
    return decode();
  }

  SocketAddress remoteOf(int fd) {
    check(GETPEERNAME.call(fd, address(), room()), "getpeername");
    return decode();
  }

  /** Fills the struct and returns its length. */
  int encode(SocketAddress address, String syscall) {
    ByteBuffer struct = memory.bytes().put(0, ZEROS);
    if (address instanceof InetSocketAddress inet) {
      return encode(inet, struct);
    }
    String name =
        address instanceof AbstractAddress fileless
            ? "\0" + fileless.name
            : ((UnixDomainSocketAddress) address).getPath().toString();
    byte[] path = name.getBytes(UTF_8);
    if (path.length >= UN_PATH_SIZE) {
      throw new SystemException(ErrorCode.ENAMETOOLONG, syscall);
    }
    struct.putShort(0, (short) AF_UNIX).put(UN_PATH, path);
    // Every byte of an abstract name counts, zeros too.
    return UN_PATH + (address instanceof AbstractAddress ? path.length : UN_PATH_SIZE);
  }

  /** Fills a struct of zeros, and returns its length. */
  static int encode(InetSocketAddress address, ByteBuffer struct) {
    struct.putShort(0, (short) familyOf(address));
    struct.putShort(PORT, Short.reverseBytes((short) address.getPort()));
    if (address.getAddress() instanceof Inet6Address ip) {
      struct.put(IN6_ADDRESS, ip.getAddress()).putInt(IN6_SCOPE, ip.getScopeId());
      return IN6_SIZE;
    }
    struct.put(IN_ADDRESS, address.getAddress().getAddress());
    return IN_SIZE;
  }

  SocketAddress decode() {
    return decode(memory.bytes());
  }

  /** An IPv4-mapped address becomes plain IPv4, as it does in the JDK. */
  static SocketAddress decode(ByteBuffer struct) {
    int family = struct.getShort(0);
    if (family == AF_UNIX) {
      int length = 0;
      while (length < UN_PATH_SIZE && struct.get(UN_PATH + length) != 0) {
        length++;
      }
      return UnixDomainSocketAddress.of(UTF_8.decode(struct.slice(UN_PATH, length)).toString());
    }
    byte[] ip = new byte[family == AF_INET ? 4 : 16];
    struct.get(family == AF_INET ? IN_ADDRESS : IN6_ADDRESS, ip);
    int scope = family == AF_INET ? 0 : struct.getInt(IN6_SCOPE);
    int port = Short.toUnsignedInt(Short.reverseBytes(struct.getShort(PORT)));
    try {
      return new InetSocketAddress(
          scope == 0 ? InetAddress.getByAddress(ip) : Inet6Address.getByAddress(null, ip, scope),
          port);
    } catch (UnknownHostException wrongLength) {
      throw new AssertionError(wrongLength);
    }
  }
}
