package dev.gyre.loop.backend.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The system's resolver. Unlike InetAddress it caches nothing, keeps the order and says why. */
final class LinuxNames {
  private static final CFunction GETADDRINFO = CFunction.returningInt("getaddrinfo");
  private static final CFunction FREEADDRINFO = CFunction.returningInt("freeaddrinfo");
  private static final CFunction GETNAMEINFO = CFunction.returningInt("getnameinfo");

  // struct addrinfo
  private static final int SOCKET_TYPE = 8;
  private static final int ADDRESS_LENGTH = 16;
  private static final int ADDRESS = 24;
  private static final int NEXT = 40;
  private static final int SIZE = 48;

  private static final int NI_MAXHOST = 1025;
  private static final int NI_NAMEREQD = 8;

  private LinuxNames() {}

  static List<InetAddress> lookup(String host) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment hints = arena.allocate(SIZE, Long.BYTES);
      hints.set(JAVA_INT, SOCKET_TYPE, LinuxNetwork.SOCK_STREAM);
      MemorySegment list = arena.allocate(JAVA_LONG);
      long name = arena.allocateFrom(host).address();
      check(GETADDRINFO.callOnce(name, 0, hints.address(), list.address(), 0, 0), "getaddrinfo");
      long first = list.get(JAVA_LONG, 0);
      try {
        return addresses(first);
      } finally {
        FREEADDRINFO.callOnce(first, 0, 0, 0, 0, 0);
      }
    }
  }

  static String reverseLookup(InetAddress address) {
    SocketAddresses struct = new SocketAddresses();
    int length = struct.encode(new InetSocketAddress(address, 0), "getnameinfo");
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocate(NI_MAXHOST);
      long status =
          GETNAMEINFO.callWithSeven(
              struct.address(), length, name.address(), NI_MAXHOST, 0, 0, NI_NAMEREQD);
      check(status, "getnameinfo");
      return name.getString(0);
    } finally {
      Reference.reachabilityFence(struct);
    }
  }

  static String serviceName(int port) {
    SocketAddresses struct = new SocketAddresses();
    int length = struct.encode(new InetSocketAddress(port), "getnameinfo");
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocate(NI_MAXHOST);
      check(
          GETNAMEINFO.callWithSeven(struct.address(), length, 0, 0, name.address(), NI_MAXHOST, 0),
          "getnameinfo");
      return name.getString(0);
    } finally {
      Reference.reachabilityFence(struct);
    }
  }

  private static List<InetAddress> addresses(long first) {
    Set<InetAddress> addresses = new LinkedHashSet<>();
    for (long at = first; at != 0; ) {
      ByteBuffer entry = NativeBuffer.view(at, SIZE);
      ByteBuffer struct = NativeBuffer.view(entry.getLong(ADDRESS), entry.getInt(ADDRESS_LENGTH));
      addresses.add(((InetSocketAddress) SocketAddresses.decode(struct)).getAddress());
      at = entry.getLong(NEXT);
    }
    return List.copyOf(addresses);
  }

  private static void check(long status, String syscall) {
    if (status != 0) {
      throw new SystemException(codeOf((int) status), syscall);
    }
  }

  /** The EAI_ numbers of netdb.h. */
  private static ErrorCode codeOf(int status) {
    return switch (status) {
      case -2 -> ErrorCode.EAI_NONAME;
      case -3 -> ErrorCode.EAI_AGAIN;
      case -5 -> ErrorCode.EAI_NODATA;
      case -6 -> ErrorCode.EAI_FAMILY;
      case -9 -> ErrorCode.EAI_ADDRFAMILY;
      case -10 -> ErrorCode.EAI_MEMORY;
      case -11 -> ErrorCode.ofErrno(-Errno.last());
      case -12 -> ErrorCode.EAI_OVERFLOW;
      default -> ErrorCode.EAI_FAIL;
    };
  }
}
