package dev.gyre.node.crypto;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** Joins arrays for the ciphers, which must not load Bouncy Castle for it. */
final class Bytes {
  private Bytes() {}

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(joined::writeBytes);
    return joined.toByteArray();
  }
}
