package dev.gyre.node.clone.wire;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.node.errors.JsError;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes the numbers, strings and bytes that a cloned value is made of. */
public final class WireOutput {
  private static final int MAX_SIZE = Integer.MAX_VALUE - 8;

  private ByteBuffer bytes = ByteBuffer.allocate(64).order(LITTLE_ENDIAN);

  public WireOutput tag(int tag) {
    room(1).put((byte) tag);
    return this;
  }

  /** Unsigned, seven bits a byte, lowest first. */
  public WireOutput varint(long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      tag((int) rest | 0x80);
    }
    return tag((int) rest);
  }

  public void int32(int value) {
    varint(Integer.toUnsignedLong((value << 1) ^ (value >> 31)));
  }

  public void float64(double value) {
    room(Double.BYTES).putDouble(value);
  }

  public void raw(ByteBuffer data) {
    room(data.remaining()).put(data);
  }

  /** With its tag. Lone surrogates survive, as no encoder sees them. */
  public void string(String text) {
    if (isLatin1(text)) {
      tag(Tag.LATIN1_STRING).varint(text.length());
      room(text.length()).put(text.getBytes(ISO_8859_1));
      return;
    }
    long size = 2L * text.length();
    int sizeBytes = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(size), 7);
    // V8 reads the characters in place, so they start at an even offset.
    if ((bytes.position() + 1 + sizeBytes) % 2 != 0) {
      tag(Tag.PADDING);
    }
    tag(Tag.UTF16_STRING).varint(size);
    room(size).asCharBuffer().put(text);
    bytes.position(bytes.position() + (int) size);
  }

  /** The size and sign, then the magnitude in 64-bit digits, lowest first. */
  public void bigInteger(BigInteger value) {
    BigInteger magnitude = value.abs();
    int size = Math.ceilDiv(magnitude.bitLength(), Long.SIZE) * Long.BYTES;
    varint(2L * size + (value.signum() < 0 ? 1 : 0));
    byte[] highestFirst = magnitude.toByteArray();
    for (int i = 1; i <= size; i++) {
      tag(i <= highestFirst.length ? highestFirst[highestFirst.length - i] : 0);
    }
  }

  /** What was written, after which the output is empty. */
  public byte[] release() {
    byte[] written = Arrays.copyOf(bytes.array(), bytes.position());
    bytes.clear();
    return written;
  }

  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  private ByteBuffer room(long more) {
    if (more > bytes.remaining()) {
      long needed = bytes.position() + more;
      if (needed > MAX_SIZE) {
        throw JsError.rangeError("ERR_BUFFER_TOO_LARGE", "A cloned value must be under 2 GiB");
      }
      int capacity = (int) Math.min(MAX_SIZE, Math.max(needed + 64, 2L * bytes.capacity()));
      bytes = ByteBuffer.allocate(capacity).order(LITTLE_ENDIAN).put(bytes.flip());
    }
    return bytes;
  }
}
