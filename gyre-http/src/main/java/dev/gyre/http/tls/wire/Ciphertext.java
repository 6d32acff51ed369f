package dev.gyre.http.tls.wire;

import java.nio.ByteBuffer;

/** What has arrived and is not yet decrypted. It holds memory only while there is some. */
public final class Ciphertext {
  private static final int RECORD_HEADER = 5;

  private ByteBuffer bytes = ByteBuffer.allocate(0);

  public static boolean startsWithWholeRecord(ByteBuffer data) {
    return data.remaining() >= RECORD_HEADER
        && data.remaining() >= RECORD_HEADER + data.getChar(data.position() + 3);
  }

  /** Reading from it consumes. */
  public ByteBuffer bytes() {
    return bytes;
  }

  public void append(ByteBuffer data) {
    int added = data.remaining();
    if (bytes.capacity() - bytes.limit() < added) {
      // Doubling keeps a record that trickles in from being copied for each byte.
      bytes = ByteBuffer.allocate(2 * bytes.remaining() + added).put(bytes).flip();
    }
    int end = bytes.limit();
    bytes.limit(end + added).put(end, data, data.position(), added);
  }

  void releaseIfEmpty() {
    if (!bytes.hasRemaining()) {
      bytes = ByteBuffer.allocate(0);
    }
  }
}
