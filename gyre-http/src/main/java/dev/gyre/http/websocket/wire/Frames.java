package dev.gyre.http.websocket.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** The layout of a frame (RFC 6455, section 5.2), and how to write one. */
public final class Frames {
  public static final int FINAL = 0x80;
  public static final int RESERVED_BITS = 0x70;
  public static final int OPCODE_BITS = 0x0F;
  public static final int MASKED = 0x80;
  public static final int LENGTH_BITS = 0x7F;

  public static final int CONTINUATION = 0x0;
  public static final int TEXT = 0x1;
  public static final int BINARY = 0x2;
  public static final int CLOSE = 0x8;
  public static final int PING = 0x9;
  public static final int PONG = 0xA;

  /** The longest payload whose length fits the second byte, and the longest of a control frame. */
  public static final int MAX_SHORT_LENGTH = 125;

  public static final int LENGTH_IN_2_BYTES = 126;
  public static final int LENGTH_IN_8_BYTES = 127;

  private static final int MAX_HEADER = 14;

  private Frames() {}

  /** A final frame of the remaining bytes of {@code payload}, which is not changed. */
  public static ByteBuffer plain(int opcode, ByteBuffer payload) {
    return header(opcode, 0, payload.remaining()).put(payload.duplicate()).flip();
  }

  /** As {@link #plain}, but as a client must send it. */
  public static ByteBuffer masked(int opcode, ByteBuffer payload, int key) {
    ByteBuffer frame = header(opcode, MASKED, payload.remaining()).putInt(key);
    int start = frame.position();
    frame.put(payload.duplicate()).flip();
    mask(frame, start, frame.limit(), key);
    return frame;
  }

  /** Masks or unmasks a range in place. Returns the key for the bytes that follow it. */
  public static int mask(ByteBuffer bytes, int from, int to, int key) {
    long twice = Integer.toUnsignedLong(key) * 0x1_0000_0001L;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      bytes.putLong(at, bytes.getLong(at) ^ twice);
    }
    for (; at < to; at++) {
      key = Integer.rotateLeft(key, Byte.SIZE);
      bytes.put(at, (byte) (bytes.get(at) ^ key));
    }
    return key;
  }

  public static ByteBuffer closePayload(int code, String reason) {
    if (code == CloseCodes.NO_CODE) {
      return ByteBuffer.allocate(0);
    }
    byte[] words = reason.getBytes(UTF_8);
    return ByteBuffer.allocate(Short.BYTES + words.length).putShort((short) code).put(words).flip();
  }

  private static ByteBuffer header(int opcode, int maskBit, int length) {
    ByteBuffer frame = ByteBuffer.allocate(Math.addExact(MAX_HEADER, length));
    frame.put((byte) (FINAL | opcode));
    if (length <= MAX_SHORT_LENGTH) {
      return frame.put((byte) (maskBit | length));
    }
    return length <= 0xFFFF
        ? frame.put((byte) (maskBit | LENGTH_IN_2_BYTES)).putShort((short) length)
        : frame.put((byte) (maskBit | LENGTH_IN_8_BYTES)).putLong(length);
  }
}
