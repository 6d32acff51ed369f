package dev.gyre.node.net;

import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The addresses of a BlockList. An IPv4 address and its mapped IPv6 form are the same one. */
public final class AddressRanges {
  private static final BigInteger MAPPED = BigInteger.valueOf(0xffff_0000_0000L);

  /** The last address of each range, by its first. No two overlap. */
  private final NavigableMap<BigInteger, BigInteger> ranges = new TreeMap<>();

  /** Returns false, and adds nothing, if {@code first} comes after {@code last}. */
  public boolean addRange(InetAddress first, InetAddress last) {
    boolean ordered = numberOf(first).compareTo(numberOf(last)) <= 0;
    if (ordered) {
      add(numberOf(first), numberOf(last));
    }
    return ordered;
  }

  /** Adds the addresses that differ from {@code network} only in their last {@code hostBits}. */
  public void addSubnet(InetAddress network, int hostBits) {
    BigInteger hosts = BigInteger.ONE.shiftLeft(hostBits).subtract(BigInteger.ONE);
    add(numberOf(network).andNot(hosts), numberOf(network).or(hosts));
  }

  public boolean contains(InetAddress address) {
    BigInteger number = numberOf(address);
    Map.Entry<BigInteger, BigInteger> range = ranges.floorEntry(number);
    return range != null && range.getValue().compareTo(number) >= 0;
  }

  private void add(BigInteger first, BigInteger last) {
    Map.Entry<BigInteger, BigInteger> before = ranges.floorEntry(first);
    BigInteger start =
        before != null && before.getValue().compareTo(first) >= 0 ? before.getKey() : first;
    Map<BigInteger, BigInteger> overlapped = ranges.subMap(start, true, last, true);
    BigInteger end = overlapped.values().stream().reduce(last, BigInteger::max);
    overlapped.clear();
    ranges.put(start, end);
  }

  private static BigInteger numberOf(InetAddress address) {
    BigInteger number = new BigInteger(1, address.getAddress());
    return address instanceof Inet4Address ? number.or(MAPPED) : number;
  }
}
