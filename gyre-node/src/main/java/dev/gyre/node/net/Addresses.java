package dev.gyre.node.net;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.net.address.IpLiterals;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** IP addresses as JavaScript gives and takes them. A bad one is the EINVAL of {@code syscall}. */
public final class Addresses {
  private Addresses() {}

  public static InetAddress ip(String text, String syscall) {
    InetAddress ip = IpLiterals.parse(text);
    if (ip == null) {
      throw new SystemException(ErrorCode.EINVAL, syscall);
    }
    return ip;
  }

  public static InetSocketAddress endpoint(String text, int port, String syscall) {
    return new InetSocketAddress(ip(text, syscall), port);
  }

  /** [ip, port] */
  public static List<Object> describe(InetSocketAddress address) {
    return List.of(IpLiterals.format(address.getAddress()), address.getPort());
  }

  /**
   * The interface with this address or, as in "::%eth0", this zone. Null leaves it to the system.
   */
  public static @Nullable NetworkInterface interfaceOf(String text, String syscall) {
    int zone = text.indexOf('%');
    InetAddress ip = ip(zone < 0 ? text : text.substring(0, zone), syscall);
    try {
      if (zone >= 0) {
        return NetworkInterface.getByName(text.substring(zone + 1));
      }
      NetworkInterface found = NetworkInterface.getByInetAddress(ip);
      if (found != null || ip.isAnyLocalAddress()) {
        return found;
      }
    } catch (SocketException _) {
      // The system lists no interfaces, so none has the address.
    }
    throw new SystemException(ErrorCode.EADDRNOTAVAIL, syscall);
  }
}
