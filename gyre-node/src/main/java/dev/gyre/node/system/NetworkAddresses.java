package dev.gyre.node.system;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.net.address.IpLiterals;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The machine's addresses, in the form of os.networkInterfaces(). */
public final class NetworkAddresses {
  private NetworkAddresses() {}

  public static Map<String, List<Map<String, Object>>> byInterface() {
    Map<String, List<Map<String, Object>>> found = new LinkedHashMap<>();
    try {
      for (NetworkInterface device :
          NetworkInterface.networkInterfaces()
              .sorted(Comparator.comparing(NetworkInterface::getIndex))
              .toList()) {
        if (device.isUp()) {
          for (InterfaceAddress address : device.getInterfaceAddresses().reversed()) {
            found
                .computeIfAbsent(device.getName(), _ -> new ArrayList<>())
                .add(describe(device, address));
          }
        }
      }
    } catch (IOException _) {
      throw new SystemException(ErrorCode.EIO, "getifaddrs");
    }
    return found;
  }

  /** 4, 6, both or neither. As for getaddrinfo, it is both if the system will not say. */
  public static List<Integer> families() {
    try {
      return NetworkInterface.networkInterfaces()
          .flatMap(NetworkInterface::inetAddresses)
          .filter(address -> !address.isLoopbackAddress())
          .map(address -> address instanceof Inet6Address ? 6 : 4)
          .distinct()
          .toList();
    } catch (IOException _) {
      return List.of(4, 6);
    }
  }

  private static Map<String, Object> describe(NetworkInterface device, InterfaceAddress assigned)
      throws IOException {
    byte[] bytes = assigned.getAddress().getAddress();
    String address = IpLiterals.format(InetAddress.getByAddress(bytes));
    byte[] mask = new byte[bytes.length];
    for (int bit = 0; bit < assigned.getNetworkPrefixLength(); bit++) {
      mask[bit / Byte.SIZE] |= (byte) (0x80 >> (bit % Byte.SIZE));
    }
    byte[] mac = device.getHardwareAddress();
    boolean isV6 = assigned.getAddress() instanceof Inet6Address;
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("address", address);
    entry.put("netmask", IpLiterals.format(InetAddress.getByAddress(mask)));
    entry.put("family", isV6 ? "IPv6" : "IPv4");
    entry.put("mac", HexFormat.ofDelimiter(":").formatHex(mac == null ? new byte[6] : mac));
    entry.put("internal", device.isLoopback());
    entry.put("cidr", address + "/" + assigned.getNetworkPrefixLength());
    if (isV6) {
      entry.put("scopeid", assigned.getAddress().isLinkLocalAddress() ? device.getIndex() : 0);
    }
    return entry;
  }
}
