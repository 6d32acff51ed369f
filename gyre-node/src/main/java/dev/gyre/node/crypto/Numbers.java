package dev.gyre.node.crypto;

import java.math.BigInteger;

/** Large numbers as key formats hold them: big-endian, with no sign. */
final class Numbers {
  private Numbers() {}

  /** With zeros in front, up to {@code width} bytes. */
  static byte[] unsigned(BigInteger number, int width) {
    byte[] signed = number.toByteArray();
    int significant = Math.ceilDiv(number.bitLength(), 8);
    byte[] bytes = new byte[Math.max(width, significant)];
    System.arraycopy(
        signed, signed.length - significant, bytes, bytes.length - significant, significant);
    return bytes;
  }
}
