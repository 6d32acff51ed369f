package dev.gyre.node.zlib;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** CRC-32 that goes on from an earlier value, which the JDK's cannot be set to. */
public final class Crc32 {
  private static final int POLYNOMIAL = 0xEDB88320;

  private Crc32() {}

  public static long update(long earlier, ByteBuffer bytes) {
    CRC32 checksum = new CRC32();
    // Four bytes first that bring it to that value: the register run backwards from there.
    int register = ~(int) earlier;
    for (int bit = 0; bit < Integer.SIZE; bit++) {
      register = register < 0 ? (register ^ POLYNOMIAL) << 1 | 1 : register << 1;
    }
    checksum.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, Integer.reverseBytes(~register)));
    checksum.update(bytes);
    return checksum.getValue();
  }
}
