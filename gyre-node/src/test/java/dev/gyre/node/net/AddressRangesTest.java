package dev.gyre.node.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AddressRangesTest {
  @Test
  void agreesWithASetOfSingleAddresses() {
    Random random = new Random(7);
    for (int round = 0; round < 50; round++) {
      AddressRanges ranges = new AddressRanges();
      BitSet expected = new BitSet();
      for (int rule = 0; rule < 8; rule++) {
        int first = random.nextInt(200);
        int last = first + random.nextInt(40);
        ranges.addRange(ip(first), ip(last));
        expected.set(first, last + 1);
      }
      int member = random.nextInt(256);
      ranges.addSubnet(ip(member), 3);
      expected.set(member & ~7, (member | 7) + 1);

      BitSet found = new BitSet();
      for (int host = 0; host < 256; host++) {
        found.set(host, ranges.contains(ip(host)));
      }
      assertThat(found).isEqualTo(expected);
    }
  }

  @Test
  void refusesARangeThatRunsBackwards() {
    AddressRanges ranges = new AddressRanges();
    assertThat(ranges.addRange(ip(2), ip(1))).isFalse();
    assertThat(ranges.contains(ip(2))).isFalse();
  }

  private static InetAddress ip(int host) {
    return InetAddress.ofLiteral("10.0.0." + host);
  }
}
